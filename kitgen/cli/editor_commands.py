"""Lends the commands that print to the editor, so that it reads its choices exactly as they do."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import click

from kitgen.cli import build, cards, export
from kitgen.cli.common_flags import play_options_from
from kitgen.cli.print_flags import build_options_from
from kitgen.cli.reprint_flags_and_readers import reprint_options_from
from kitgen.editor.game_reader import GameReader
from kitgen.editor.printing.orders import (
    PDF,
    BadFlag,
    Flag,
    FlagValues,
    Order,
    PrintRequest,
)
from kitgen.exports.run_export import Export
from kitgen.exports.targets import SHEET_FLAGS, TARGETS
from kitgen.kit.build_options import PlayOptions
from kitgen.problems import OptionError
from kitgen.reprint.options import ReprintOptions

_FOR_THE_PDF = (*SHEET_FLAGS, "cuts", "split", "draft")
_FOR_A_SCENARIO = ("numbers", "variants", "language")
_FOR_A_REPRINT = tuple(field.name for field in fields(ReprintOptions))


class CommandLine:
    """The editor's `Commands`: `kitgen build`, `kitgen cards` and `kitgen export`."""

    def flags(self, target: str, *, is_reprint: bool) -> list[Flag]:
        own = _FOR_THE_PDF if target == PDF else TARGETS[target].flags
        names = (*own, "only", *(_FOR_A_REPRINT if is_reprint else _FOR_A_SCENARIO))
        options = _options_of(_command(target, is_reprint))
        return [_flag(name, options[name]) for name in names if name in options]

    def order(self, request: PrintRequest) -> Order:
        try:
            return _order(request)
        except click.BadParameter as error:
            raise BadFlag(error.message, (error.param and error.param.name) or "") from None
        except (click.UsageError, OptionError) as error:
            raise BadFlag(str(error), _to_blame(request, str(error))) from None

    def report(self, done: Export) -> list[tuple[str, str]]:
        return export.made_and_left_out(done)


def _command(target: str, is_reprint: bool) -> click.Command:
    return export.command if target != PDF else cards.command if is_reprint else build.command


def _options_of(command: click.Command) -> dict[str, click.Option]:
    return {each.name or "": each for each in command.params if isinstance(each, click.Option)}


def _flag(name: str, option: click.Option) -> Flag:
    default = str(option.default) if isinstance(option.default, str | int) else ""
    flag = Flag(name, "text", option.help or "", (), default)
    if option.is_flag:
        return flag._replace(kind="switch", default="")
    if isinstance(option.type, click.Choice):
        return flag._replace(kind="choice", choices=tuple(option.type.choices))
    if option.metavar in ("FILE", "PROFILE"):
        return flag._replace(kind="file")
    return flag._replace(kind="colour") if option.metavar == "RRGGBB" else flag


def _order(request: PrintRequest) -> Order:
    source, is_reprint, output, target, flags = request
    command = _command(target, is_reprint)
    words = [*_words(command, flags), f"--output={output}", *filter(None, [target]), str(source)]
    with command.make_context(command.name, words) as context:
        options: dict[str, Any] = context.params
        if target != PDF:
            reprint = reprint_options_from(source, options) if is_reprint else None
            chosen = export.export_options_from(target, options)
            read = GameReader(source, options["language"], reprint)
            return Order(read, play_options_from(options), chosen.build, chosen)
    if not is_reprint:
        building = build_options_from({**options, "formats": ("pdf",)})
        return Order(GameReader(source, options["language"]), play_options_from(options), building)
    backs = options["backs"]
    reprint = reprint_options_from(source, options, expects_backs=backs in ("duplex", "fold"))
    building = build_options_from(options, with_documents=False)
    return Order(
        GameReader(source, reprint=reprint), PlayOptions(), building, backs_if_any=not backs
    )


def _words(command: click.Command, flags: FlagValues) -> Iterator[str]:
    options = _options_of(command)
    for name, value in flags.items():
        spelling = options[name].opts[-1]
        if options[name].is_flag:
            yield spelling
        else:
            values = value if isinstance(value, list | tuple) else [value]
            yield from (f"{spelling}={each}" for each in values)


def _to_blame(request: PrintRequest, message: str) -> str:
    """The last flag without which that is not said."""
    for name in reversed([*request.flags]):
        others = {other: value for other, value in request.flags.items() if other != name}
        try:
            _order(request._replace(flags=others))
        except (click.UsageError, OptionError) as error:
            if str(error) == message:
                continue
        return name
    return ""
