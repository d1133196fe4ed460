"""A few of the pieces that a section prints, to show beside its form."""

from collections import Counter

from kitgen.editor.routes import ApiRequest, get
from kitgen.editor.session import Session
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError

_MOST = 16


@get("forms/pieces")
def sample_pieces(session: Session, request: ApiRequest) -> Json:
    """With no `component`s named, the first piece of each."""
    wanted = request.query.get("component", [])
    each = max(1, _MOST // len(wanted)) if wanted else 1
    with session.lock:
        try:
            pieces = session.project().quick_check(draft=True).drawn.pieces
        except KitError:
            return {"pieces": []}  # The problems say why.
        taken: Counter[str] = Counter()
        shown = []
        for piece in sorted(dict.fromkeys(pieces), key=lambda one: not one.kind.traits.is_card):
            component = piece.component.rpartition(".")[2]  # Without the side whose copy it is.
            taken[component] += 1
            if taken[component] <= each and (component in wanted or not wanted):
                shown.append(piece)
        return {"pieces": [*map(session.preview.gallery.piece, shown[:_MOST])]}
