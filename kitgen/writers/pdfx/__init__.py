"""PDF/X-4 for a print shop: all colours as amounts of its four inks."""
