format: 1
title: Race
params:
  sides: {title: Sides of the die, default: 10, values: 4-20}
  goal: {title: Goal, default: 12, values: 8-12}
variants:
  sprint: {title: Sprint, text: The goal is nearer., set: {goal: 8}}
vars:
  run: {title: Distance, start: 0}
asks:
  slips: {text: "Does the hare slip?", values: 0-1, assume: {0: 75%, 1: 25%}}
decks:
  events:
    cards:
      - {id: hare, title: Hare, text: "Run to {{ goal }}.", count: 20}
      - {id: tortoise, title: Tortoise, text: "Roll a d{{ sides }}."}
round:
  - phase: Run
    do:
      - add: {run: 1}
      - ask: slips
      - {if: slips == 1, then: [end: fall]}
      - {if: run >= goal, then: [end: home]}
endings:
  home: {title: Home, winner: The hare}
  fall: {title: A fall}
