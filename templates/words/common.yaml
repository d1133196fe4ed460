common:
  comma: ", "
  and: "{first} and {last}"
  or: "{first} or {last}"
