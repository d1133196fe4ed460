# A hard case for the engine: 60 cards with a dozen different effects, over 20 rounds.
format: 1
title: The Long Siege
rounds: 20

tracks:
  walls: {values: 0-12, start: 9}
  food: {values: 0-12, start: 8}
  morale: {values: 0-8, start: 5}
  relief: {values: 0-10}
vars:
  engines: 0
asks:
  sallies: {text: Sallies this round, values: 0-1, assume: {0: 70%, 1: 30%}}

decks:
  events:
    when_empty: reshuffle
    cards:
      - {id: assault, count: 8, do: [add: {walls: -1 - engines}]}
      - {id: mine, count: 4, do: [add: {walls: -d3}]}
      - {id: repairs, count: 7, do: [add: {walls: 2}]}
      - {id: rats, count: 6, do: [add: {food: -2}]}
      - {id: smugglers, count: 6, do: [add: {food: d3}]}
      - {id: sermon, count: 5, do: [add: {morale: 1}]}
      - {id: fever, count: 5, do: [add: {morale: -1, food: -1}]}
      - {id: rider, count: 8, do: [add: {relief: 1}]}
      - {id: trebuchet, count: 3, do: [add: {engines: 1}, note: bombardment]}
      - {id: skirmish, count: 4, do: [roll: fight]}
      - {id: winter, count: 2, do: [add: {food: -1}, put_back: events.rats]}
      - id: traitor
        count: 2
        do:
          - if: morale <= 2
            then: [end: betrayed]
            else: [add: {morale: -2}]

tables:
  fight:
    dice: 2d6
    rows:
      - {id: routed, result: 2-5, do: [add: {morale: -1}]}
      - {id: even, result: 6-8}
      - {id: triumph, result: 9+, do: [set: {engines: 0}, add: {morale: 1}]}

round:
  - phase: Events
    do:
      - repeat: 2
        do: [draw: events]
  - phase: Defenders
    do:
      - ask: sallies
      - repeat: sallies
        do: [roll: fight]
      - {if: walls == 0, then: [end: stormed]}
      - {if: food == 0, then: [end: starved]}
      - {if: relief >= 7, then: [end: relieved]}
finally:
  - end: held

endings:
  stormed: {winner: Besiegers}
  starved: {winner: Besiegers}
  betrayed: {winner: Besiegers}
  relieved: {winner: Defenders}
  held: {winner: Defenders}
