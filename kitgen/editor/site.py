"""What the editor answers at each address: its page, its pictures, and its routes."""

import pkgutil
import secrets
from http import HTTPStatus
from importlib import import_module
from pathlib import Path

from kitgen import bundled, editor
from kitgen.editing.operations import EditError
from kitgen.editor.printing.orders import Commands
from kitgen.editor.routes import ROUTES, ApiRequest, BadRequest
from kitgen.editor.session import Session
from kitgen.editor.workspace import ChangedElsewhere
from kitgen.preview.report_json import problems_of
from kitgen.preview.routes import picture_response
from kitgen.preview.server import Request, Response, json_response, page_files
from kitgen.problems import KitError, OptionError
from kitgen.sheets.print_options import PrintOptions

_API = "/api/"
_PAGE_FILES = {
    "/index.html": bundled.TEMPLATES / "editor" / "index.html",
    **page_files(bundled.TEMPLATES / "editor", "/editor/"),
    **page_files(bundled.TEMPLATES / "preview", "/preview/"),
    **page_files(bundled.FONTS, "/fonts/"),
}


class EditorSite:
    """The editor, and the one game that is open in it."""

    def __init__(
        self, home: Path, session: Session | None, printing: PrintOptions, commands: Commands
    ) -> None:
        """New games are made in `home`. `printing` holds the user's own settings."""
        self.home, self.session, self.printing, self.commands = home, session, printing, commands
        self.token = secrets.token_urlsafe(24)
        self._earlier_changes = 1
        for module in pkgutil.walk_packages(editor.__path__, f"{editor.__name__}."):
            import_module(module.name)  # Each registers its own routes.

    def open(self, session: Session | None) -> None:
        self.close()
        self._earlier_changes, self.session = self.changes() + 1, session

    def changes(self) -> int:
        """A count that goes up whenever a file changes, or another game is opened."""
        session = self.session
        return self._earlier_changes + (session.preview.watch.revision() if session else 0)

    def close(self) -> None:
        if self.session:
            self.session.close()

    def respond(self, request: Request) -> Response | None:
        path = request.path
        if path.startswith(_API):
            return self._answer(request)
        if path in _PAGE_FILES:
            return Response(_PAGE_FILES[path].read_bytes(), path)
        if not (session := self.session):
            return None
        return picture_response(session.pictures, path) or session.print_jobs.download(path)

    def _answer(self, request: Request) -> Response | None:
        if not request.has_token:
            return _refusal("Open the address that kitgen printed.", HTTPStatus.FORBIDDEN)
        handler = ROUTES.get((request.method, request.path.removeprefix(_API)))
        if not handler:
            return None
        try:
            answer = handler(ApiRequest(request, self))
        except BadRequest as error:
            return _refusal(f"The request's '{error}' is malformed.", HTTPStatus.BAD_REQUEST)
        except ChangedElsewhere as error:
            return _refusal(str(error), HTTPStatus.CONFLICT)
        except (EditError, KitError, OptionError) as error:
            return _refusal(str(error), HTTPStatus.UNPROCESSABLE_ENTITY)
        except OSError as error:
            subject = f"{Path(error.filename).name}: " if error.filename else ""
            return _refusal(f"{subject}{error.strerror or error}.", HTTPStatus.UNPROCESSABLE_ENTITY)
        except Exception as error:
            return _refusal(problems_of(error)[0].message, HTTPStatus.INTERNAL_SERVER_ERROR)
        return answer if isinstance(answer, Response) else json_response(answer)


def _refusal(message: str, status: HTTPStatus) -> Response:
    return json_response({"error": message}, status)
