"""What a PDF/X-4 file must say about itself: its standard, press, dates and identity."""

from datetime import UTC, datetime
from html import escape
from uuid import uuid4

from kitgen.writers.pdf_objects import PdfFile, array, dictionary, text_string
from kitgen.writers.pdfx.press import Press

VERSION = "1.6"
PAGE_ENTRIES = {"Group": "<< /S /Transparency /CS /DeviceCMYK >>"}

_STANDARD = "PDF/X-4"
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about=""
 xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>kitgen</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>{standard}</pdfxid:GTS_PDFXVersion>
<xmp:CreatorTool>kitgen</xmp:CreatorTool>
<xmp:CreateDate>{now}</xmp:CreateDate>
<xmp:ModifyDate>{now}</xmp:ModifyDate>
<xmp:MetadataDate>{now}</xmp:MetadataDate>
<xmpMM:DocumentID>uuid:{document}</xmpMM:DocumentID>
<xmpMM:InstanceID>uuid:{instance}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


def declare(pdf: PdfFile, press: Press, title: str) -> tuple[dict[str, str], dict[str, str]]:
    """Adds the profile and metadata. Returns entries for the catalog, and for the information."""
    now = datetime.now(UTC).replace(microsecond=0)
    title = "".join(filter(str.isprintable, " ".join(title.split()))) or "kitgen"
    xmp = _XMP.format(
        title=escape(title),
        standard=_STANDARD,
        now=now.isoformat(),
        document=uuid4(),
        instance=uuid4(),
    ).encode()
    # It isn't compressed, so that programs which know nothing of PDF can find it.
    head = dictionary({"Type": "/Metadata", "Subtype": "/XML", "Length": len(xmp)}).encode()
    metadata = pdf.add_verbatim(b"%b\nstream\n%b\nendstream" % (head, xmp), pdf.reserve())
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": "(Custom)",
        "OutputCondition": text_string(press.name),
        "Info": text_string(press.name),
        "DestOutputProfile": pdf.add_stream(press.profile, {"N": 4}),
    }
    date = f"(D:{now:%Y%m%d%H%M%S}+00'00')"
    information = {
        "Title": text_string(title),
        "Producer": text_string("kitgen"),
        "CreationDate": date,
        "ModDate": date,
        "Trapped": "/False",
        "GTS_PDFXVersion": f"({_STANDARD})",
    }
    return {"Metadata": metadata, "OutputIntents": array([pdf.add(intent)])}, information
