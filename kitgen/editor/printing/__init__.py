"""The Print area: its sheets, and the PDFs and exports that it makes."""
