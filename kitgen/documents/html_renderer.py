"""Renders sections as HTML, from the templates in templates/reference."""

import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, partial
from math import cos, pi, sin
from typing import NamedTuple

import jinja2
from markupsafe import Markup, escape

from kitgen import bundled, markup
from kitgen.documents.copyfitting import FLOWING_SIZE, Copyfitter, PageFit
from kitgen.documents.data_urls import data_url, svg_url
from kitgen.documents.document import Section
from kitgen.documents.embedded_fonts import font_set
from kitgen.documents.glyph_check import text_of
from kitgen.documents.grid_rows import cell_widths
from kitgen.documents.kit_description import A4
from kitgen.documents.palette import Palette
from kitgen.documents.spacing import SPACING, indents_of
from kitgen.drawing.colours import luminance, readable
from kitgen.drawing.fonts import Font
from kitgen.drawing.geometry import Box
from kitgen.drawing.ink_modes import Ink, InkConverter
from kitgen.drawing.line_breaks import ends_in_runt, glued
from kitgen.drawing.own_icons import OwnIcon
from kitgen.drawing.table_columns import CELL_PADDING
from kitgen.drawing.text_direction import base_level, has_right_to_left
from kitgen.drawing.theme import Theme
from kitgen.frozen import frozen_value
from kitgen.problems import Location
from kitgen.words import Words

_NEW_LINE = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_STYLED_HEADING = re.compile(r"<h[123]\b(?:(?!</h[123]>).)*<[bi]>", re.DOTALL)
_ICON_IN_TEXT, _EMBLEM = 8, 32  # Millimetres, at which an icon that is a bitmap is sharp.
_RAYS = 14
LEAST_MARGIN = 10.0


class CustomStyle(NamedTuple):
    """A scenario's own look: where it is named, and its style sheet if it has one."""

    at: Location
    css: str = ""
    css_file: str = ""


@frozen_value
class HtmlRenderer:
    """The filler of templates, in one theme, language, paper and ink."""

    theme: Theme
    words: Words
    paper: tuple[float, float] = A4
    ink: Ink = "full"
    margin: float | None = None  # What the printer needs, if it was given.
    custom: CustomStyle | None = None

    @cached_property
    def palette(self) -> Palette:
        return Palette(self.theme, self.ink)

    @cached_property
    def copyfitter(self) -> Copyfitter:
        width, height = (side - 2 * self._page_margin for side in self.paper)
        return Copyfitter(self.theme, self.words, width, height - 1)  # A millimetre to spare.

    @property
    def _page_margin(self) -> float:
        return max(self.margin or 0, LEAST_MARGIN)

    @property
    def right_to_left(self) -> bool:
        return self.words("booklet.direction").strip().lower() == "rtl"

    def section(
        self, label: str, template: str, context: Mapping[str, object], fit: PageFit | None = None
    ) -> Section:
        """A section from a template, which is also given `label`, `fit` and the `size` of type."""
        flowing = self.fill(
            template, {"label": label, "size": FLOWING_SIZE, "fit": None, **context}
        )
        if not fit:
            return Section(label, flowing)
        fitted = self.fill(template, {"label": label, "size": fit.size, "fit": fit, **context})
        return Section(label, flowing, fitted, len(fit.pages))

    def fill(self, template: str, context: Mapping[str, object]) -> str:
        """One of kitgen's own templates, with its context and the tools that all of them have."""
        start, end = ("right", "left") if self.right_to_left else ("left", "right")
        tools = {
            "words": self.words,
            "rich": self.rich,
            "dir": self._direction,
            "icon": self.icon_url,
            "icon_class": self.icon_class,
            "svg": svg_url,
            "burst": self._burst,
            "palette": self.palette,
            "fitter": self.copyfitter,
            "spacing": SPACING,
            "indents_of": partial(indents_of, face=self.theme.body),
            "cell_widths": cell_widths,
            "cell_padding": CELL_PADDING,
            "margin": self._page_margin,
            "paper": self.paper,
            "low_ink": self.ink == "low",
            "language": self.words("booklet.language"),
            "direction": "rtl" if self.right_to_left else "ltr",
            "start": start,
            "end": end,
        }
        return _environment().get_template(template).render({**tools, **context})

    def rich(
        self, text: str, colour: str = "", *, heading: bool = False, title: bool = False
    ) -> Markup:
        """Text with markup, as HTML. `colour` is the text's own, which its icons take.

        A `heading` is in the heading font. A `title` is not, but has the same keywords.
        """
        html, space = [], ""
        face, usual = (
            self.theme.heading if heading else self.theme.body,
            colour or self.palette.text,
        )
        inline = self.theme.heading.inline if title else face.inline
        runs = inline.runs("\n".join(map(_without_runt, glued(text.strip()).split("\n"))))
        for run, before in zip(runs, (None, *runs), strict=False):
            own = run.colour and face.inline.colour(run.colour, run.keyword, usual, None)
            if own:  # It was chosen for a card, which may be far darker than a page.
                own = self.palette.colour(readable(own) if luminance(usual) < 0.5 else own)
            if run.icon:
                html.append(f"<span>{space}{self._inline_icon(run.text, own or usual)}</span>")
                space = ""
                continue
            # WeasyPrint breaks a line too early if it is filled by a run that ends in a space.
            letters = run.text.rstrip(" ")
            if run.small_caps:
                part = space + _small_capitals(letters, face.font(run.bold, run.italic))
            else:
                part = _NEW_LINE.sub("<br>", str(escape(space + letters)))
            space = run.text[len(letters) :]
            part = f'<span style="color: {own}">{part}</span>' if own else part
            part = f"<i>{part}</i>" if run.italic else part
            part = f"<b>{part}</b>" if run.bold else part
            if run.keyword and before and before.keyword and before.icon:
                # A keyword stays on one line with its icon.
                html[-1] = html[-1].replace("<img", '<span style="white-space: nowrap"><img')
                html[-1] = f"{html[-1].removesuffix('</span>')}{part}</span></span>"
                continue
            html.append(part)
        return Markup("".join(html))

    def icon_url(self, name: str, colour: str) -> str:
        """An icon's `data:` URL. It is blank for an unknown name, which the checks report."""
        if own := self.theme.inline.icons.get(name):
            return _own_icon_url(own, colour, self.ink, 1)
        path = bundled.icon_path_data(name) if name in bundled.icon_names() else ""
        return svg_url(_svg(512, 512, path, colour))

    def icon_class(self, name: str) -> str:
        """An icon's CSS class. The theme's own are marked, as they call for no credit."""
        return "own icon" if name in self.theme.inline.icons else "icon"

    def _inline_icon(self, name: str, colour: str) -> str:
        if not (own := self.theme.inline.icons.get(name)):
            return f'<img class="icon" alt="" src="{self.icon_url(name, colour)}">'
        url = _own_icon_url(own, colour, self.ink, own.aspect, in_text=True)
        return f'<img class="own icon" style="width: {own.aspect:.3f}em" alt="" src="{url}">'

    def style_sheets(self, html: str) -> list[str]:
        """kitgen's own CSS, with fonts that can print this HTML; then the scenario's."""
        custom = [self.custom.css] if self.custom and self.custom.css else []
        italic = bool(self.custom) or "<i>" in html
        styled = bool(self.custom or _STYLED_HEADING.search(html))
        text = "".join((text_of(html), *custom))
        fonts = font_set(self.theme, text, italic=italic, styled_headings=styled)
        return [self.fill("document.css", {"fonts": fonts, "data_url": data_url}), *custom]

    def html_file(self, title: str, body: str, *style_sheets: str) -> str:
        # No style sheet may close the element that holds it.
        styles = [Markup(css.replace("</", "<\\/")) for css in style_sheets]
        context = {"title": markup.plain(title), "body": Markup(body), "styles": styles}
        return self.fill("document.html", context)

    def _direction(self, text: str) -> Markup:
        """An attribute for text that runs against the page, whose parts would be out of order."""
        if not self.right_to_left and not has_right_to_left(text):
            return Markup()
        letters = "".join(run.text for run in markup.parse(text) if not run.icon)
        level = base_level(letters, self.right_to_left)
        if level == self.right_to_left:
            return Markup()
        return Markup(' dir="rtl"' if level else ' dir="ltr"')

    def _burst(self, width: float, height: float, x: float) -> str:
        """Rays that spread from a point halfway down a box."""
        x = width - x if self.right_to_left else x
        reach = 2 * (width + height)
        turns = (pi * (n + 0.5) / _RAYS for n in range(2 * _RAYS))
        edges = [f"{x + reach * cos(at):.1f} {height / 2 + reach * sin(at):.1f}" for at in turns]
        pairs = zip(edges[::2], edges[1::2], strict=True)
        rays = "".join(f"M{x:.1f} {height / 2:.1f}L{one} {other}z" for one, other in pairs)
        return svg_url(_svg(width, height, rays, self.palette.ray))


def _without_runt(line: str) -> str:
    return "\xa0".join(line.rsplit(" ", 1)) if ends_in_runt(line) else line


def has_icons(html: str) -> bool:
    return 'class="icon' in html


def _small_capitals(text: str, font: Font) -> str:
    """The font's own where it has them. The others are made, as on cards."""
    from kitgen.drawing.small_capitals import SMALL, parts_to_make

    kinds = 'class="kit-caps"', f'style="font-size: {SMALL}em; text-transform: uppercase"'
    parts = parts_to_make(text, font)
    return "".join(f"<span {kinds[made]}>{escape(part)}</span>" for made, part in parts)


@lru_cache(maxsize=256)
def _own_icon_url(
    icon: OwnIcon, colour: str, ink: Ink, aspect: float, *, in_text: bool = False
) -> str:
    """As kitgen draws it, so that WeasyPrint never reads a stranger's file."""
    from kitgen.writers.svg import svg_text

    height = _ICON_IN_TEXT if in_text else _EMBLEM
    drawing = icon.draw(Box(0, 0, height * aspect, height), colour)
    inked = InkConverter("grey" if ink == "grey" else "full").ink(drawing)
    return svg_url(svg_text(inked, height * aspect, height))


def _svg(width: float, height: float, path: str, colour: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.1f} {height:.1f}">'
        f'<path fill="{colour}" d="{path}"/></svg>'
    )


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled.TEMPLATES / "reference"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: round(value, 3) if isinstance(value, float) else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
