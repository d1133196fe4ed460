"""The kinds of picture file that kitgen draws."""

# Pillow's names for them.
BITMAP_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
PICTURE_SUFFIXES = ("png", "jpg", "jpeg", "svg", "webp", "gif", "bmp", "tif", "tiff")
PICTURE_KINDS = "PNG, JPEG, SVG, WebP, GIF, BMP or TIFF"
