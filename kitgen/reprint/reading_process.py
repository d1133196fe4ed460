"""Where the process that reads a PDF begins. It imports little, so that the process starts soon."""

import os
from pathlib import Path

from kitgen.problems import KitError, OptionError
from kitgen.reprint.options import ReprintOptions
from kitgen.reprint.pdf_contents import PdfContents


def contents_or_error(path: Path, options: ReprintOptions) -> PdfContents | Exception:
    # NumPy would reserve memory for each core, which counts against the limit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from kitgen.reprint.extract_pdf_cards import read_pdf

    try:
        return read_pdf(path, options)
    except (KitError, OptionError, PermissionError) as error:
        return error
