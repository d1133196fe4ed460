# Bold condensed titles, sunbursts and seals. Every other theme builds on this one.
colours:
  primary: "#24527a"
  accent: "#e0a526"
  ink: "#1c1b22"
  paper: "#fbf7ee"
  red: "#b3261e"
  orange: "#d9700f"
  yellow: "#f2c230"
  green: "#2b7a3d"
  cyan: "#17b1d1"
  blue: "#1f56a8"
  purple: "#6a3d9a"
  pink: "#d1508f"
  brown: "#7a5230"
  grey: "#646a73"
  black: "#1c1b22"
  white: "#ffffff"
body:
  regular: FiraSans-Regular.ttf
  bold: FiraSans-Bold.ttf
  italic: FiraSans-Italic.ttf
  bold_italic: FiraSans-BoldItalic.ttf
heading: FiraSansCondensed-ExtraBold.ttf
pattern: rays
back_pattern: diamonds
medallion: seal
panel: rectangle
