"""A kit's pieces as files for virtual tables, card printers, print shops and cutters."""
