"""The names that people give their columns, in several languages."""

import re
import unicodedata
from functools import lru_cache

# For each key, groups of names from the surest to the least sure.
_NAMES = {
    "title": (
        "title titre titel titulo titolo tytul otsikko заголовок τιτλος タイトル 标题 제목 "
        "العنوان כותרת शीर्षक",
        "name nom nombre nome naam navn namn nimi nazwa nazev nev название имя назва ονομα "
        "名前 名称 이름 kartenname nomdelacarte nombredelacarta カード名 "
        "الاسم اسم שם नाम",
        "card carte karte carta kaart kort karta карта",
    ),
    "text": (
        "text texte texto testo tekst teksti szoveg текст κειμενο テキスト kartentext "
        "rulestext ruletext النص טקסט",
        "effect effects effet effets effekt efecto efeito effetto efekt эффект 効果 效果 효과 "
        "effecttext abilitytext التأثير प्रभाव",
        "description desc beschreibung descripcion descricao descrizione beschrijving "
        "omschrijving beskrivning beskrivelse kuvaus opis popis leiras описание περιγραφη "
        "説明 描述 설명 الوصف תיאור विवरण",
        "rules rule ability abilities body regel regeln regle regles reglas regole",
    ),
    "count": (
        "count qty qt qte qnt qtd qta quantity copies quantite anzahl menge cantidad copias "
        "quantidade quantita copie exemplaires exemplare aantal antal antall maara ilosc pocet "
        "количество колво 枚数 数量 수량 numberofcopies noofcopies ofcopies numcopies "
        "numberofcards nombredexemplaires nombredecopies nombredecartes "
        "العدد الكمية כמות עותקים मात्रा प्रतियाँ",
    ),
    "id": ("id",),
    "icon": ("icon icone icono icona",),
    "picture": ("picture image art artwork illustration bild imagen immagine imagem",),
    "colour": ("colour color couleur farbe colore cor kleur",),
    "rank": ("rank",),
    "result": ("result results roll dice die resultat ergebnis wurf jet resultado tirada",),
}
_DICE = re.compile("[0-9]*[dw][0-9]+")
_TOTAL = re.compile(
    "(?:sub|sous|grand|zwischen)?(?:totals?|totaux|totale|totaal|sum|summe|gesamt|итого)(?:cards)?"
)


def folded(name: str) -> str:
    """A header without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l"))
    unaccented = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", unaccented)))


_MEANINGS = {
    folded(name): (key, doubt)
    for key, groups in _NAMES.items()
    for doubt, group in enumerate(groups)
    for name in group.split()
}


@lru_cache(maxsize=1024)
def meaning(header: str) -> tuple[str, int] | None:
    """The key that a header stands for, and how much doubt there is of it."""
    if len(header) > 40:
        return None
    name = folded(header)
    if _DICE.fullmatch(name):
        return "result", 0
    return _MEANINGS.get(name) or _MEANINGS.get(name.removeprefix("card"))


def is_total(cell: str) -> bool:
    return len(cell) < 20 and bool(_TOTAL.fullmatch(folded(cell)))
