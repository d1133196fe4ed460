originals:
  # c1
  base: &base
    cost: 1  # c2
    tags: &tags [a, b]
  red: &red "#ff0000"
  extra: &extra {icon: star, colour: *red}
  steps: &steps
    - one
    - &two {roll: d6}
  text: &text |
    Long
    text
copies:
  whole: *base  # c3
  merged:
    <<: *base  # c4
    cost: 2
    title: Merged
  both: {<<: [*base, *extra], title: Both}
  list:
    - *two
    - *red
    - <<: *extra
      text: *text
    - [*tags, *steps]
