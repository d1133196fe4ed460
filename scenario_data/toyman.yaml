# Two decks, hidden markers and a score. Try: kitgen odds toyman --of explodes --set scans=0
format: 1
title: Toyman’s Christmas Bomb
game: Super Mission Force
players: 1-2
icon: present
rounds: 12
story: >-
  Snow is falling on the town square, and one of the presents is ticking. Toyman has hidden a bomb,
  lined it with lead and wound up an army of toys to guard it. Superman must search the square the
  slow way, one hiding place at a time, and keep the townsfolk out of harm until he is done.
needs:
  - The Super Mission Force rules, dice and a tape measure
  - A table 4 ft square, laid out as a park or town square
  - Scenery for a fountain, a church, a monument, a town hall and three piles of presents
  - A d12, for random directions
  - A pencil, to fill in the unit cards before play
credit: >-
  An unofficial aid for a fan scenario. You need Super Mission Force to play. The characters belong
  to their owners; the wording and the rulings are ours.

theme:
  base: classic
  colours: {primary: "#14532d", accent: "#b91c1c", paper: "#fffaf0"}
  pattern: rays
  back_pattern: stars
  medallion: seal
  panel: scoop

params:
  scans:
    title: Searches a round
    text: The odds assume this many searches a round, each of a new hiding place.
    default: 1
    values: 0-1

vars:
  civilians_left: 6

tracks:
  superman:
    title: Superman’s score
    text: 1 for each civilian who is safe, 5 for finding the bomb.
    icon: sprint
    colour: blue
    values: 0-11
  toyman:
    title: Toyman’s score
    text: 1 for each civilian injured, 5 if the bomb goes off.
    icon: jester-hat
    colour: purple
    values: 0-11

# What the table decides. `check` tries every answer; `odds` uses `assume`.
asks:
  strayed:
    text: Civilians who wander off the table in a round
    values: 0-6
    assume: {0: 90%, 1: 10%}
  rescued:
    text: Civilians whom Superman escorts off in a round
    values: 0-1
    assume: {0: 80%, 1: 20%}
  injured:
    text: Civilians injured in a round
    values: 0-6
    assume: {0: 50%, 1: 40%, 2: 10%}
  searched:
    text: Hiding places that Superman searches in a round
    values: 0-1
    assume: scans

decks:
  locations:
    title: Locations
    icon: position-marker
    colour: red
    suit: hearts
    when_empty: reshuffle
    cards:
      - id: fountain
        rank: A
        title: The Fountain
        icon: water-fountain
        text: &here Any new hazard appears here.  # Each *here below repeats this.
      - {id: church, rank: 2, title: The Church, icon: church, text: *here}
      - {id: monument, rank: 3, title: The Monument, icon: obelisk, text: *here}
      - {id: town_hall, rank: 4, title: The Town Hall, icon: clock-tower, text: *here}
      - {id: tree, rank: 5, title: Presents by the Tree, icon: pine-tree, text: *here}
      - {id: snowman, rank: 6, title: Presents by the Snowman, icon: snowman, text: *here}
      - {id: shop, rank: 7, title: Presents by the Shop, icon: shop, text: *here}
  events:
    title: Events
    icon: clockwork
    colour: black
    suit: spades
    cards:
      - id: quiet
        rank: A
        title: Silent Night
        icon: snowflake-2
        text: Nothing happens.
        flavour: Somewhere under the snow, something ticks.
      - id: carols
        rank: 2
        title: Carol Singers
        icon: musical-notes
        text: Nothing happens.
        flavour: They mean to sing every verse.
      - id: bells
        rank: 3
        title: Sleigh Bells
        icon: ringing-bell
        text: Nothing happens.
        flavour: This time, it really is just a sleigh.
      - id: teddy
        rank: 4
        title: Teddy
        icon: bear-face
        text: Place the **teddy** at the drawn location.
        flavour: He only wants a hug.
      - id: santa_bot
        rank: 5
        title: Santa Bot
        icon: santa-hat
        text: Place the **Santa bot** at the drawn location.
        flavour: Everyone is on the naughty list.
      - id: robots
        rank: 6
        title: Robots
        icon: vintage-robot
        text: Place the **robots** at the drawn location.
        flavour: Batteries included.
      - id: planes
        rank: 7
        title: Planes
        icon: biplane
        text: Place the **planes** at the drawn location.
        flavour: It’s not a bird.
      - id: rewound
        count: 2
        rank: [8, 9]
        title: Wound Up Again
        icon: guards
        text: >-
          If any **clockwork soldiers** are on the table, all that were removed rejoin them. If not,
          nothing happens.
      - id: swap
        count: 2
        rank: [10, J]
        title: Switched Presents
        icon: present
        text: >-
          Roll a die for each pile of presents, rerolling ties. The two highest **swap places**, with
          their markers face down. Neither counts as searched now.
      - id: joker
        rank: Joker
        title: The Joker
        icon: unlit-bomb
        colour: accent
        do:
          - if: round < 4
            then: [put_back: events.joker]
            else: [use: explosion]
            text: |-
              **Rounds 1 to 3:** no effect. Shuffle this card back in.
              **From round 4:** the bomb goes off. Ignore the location card. Toyman scores 5, and the game ends.

markers:
  presents:
    title: Bomb markers
    icon: present
    size: 30mm
    under: locations
    back: {title: Search me, icon: present}
    faces:
      - {id: blank, title: Nothing, icon: gingerbread-man, count: 6}
      - id: bomb
        title: The bomb
        icon: unlit-bomb
        do:
          - {note: defused, text: The bomb is defused., print: false}
          - {add: {superman: 5}, text: Superman destroys it at once and scores 5.}
          - use: final_score

routines:
  explosion:
    do:
      - {note: explodes, text: The bomb goes off., print: false}
      - add: {toyman: 5}
      - use: final_score
  final_score:
    do:
      - text: The game ends. Compare the scores.
        if: superman > toyman
        then: [end: superman_wins]
        else:
          - {if: toyman > superman, then: [end: toyman_wins], else: [end: tie]}

setup:
  - |-
    The original lacks these numbers: agree them, and write them on the unit cards. **Our suggestions**, untested, with Attack and Defence in dice:
    **Superman:** Body 9, Psyche 6, Attack 6, Defence 6.
    **Toyman:** Move 6″, Body 6, Psyche 8, Attack 4, Defence 4.
    **Teddy, Santa bot:** Move 6″, Body 4, Psyche 4, Attack 5, Defence 4.
    **6 soldiers, 4 robots, 4 planes:** each has Move 6″ (planes 12″), Body 2 (soldiers 1), Psyche 2, Attack 3, Defence 3.
    **Shooting:** only the soldiers, Santa bot and planes shoot, at Range 15″.
  - Scatter the six civilians about, and put Superman in the centre.
  - Keep Toyman and all his toys off the table.
  - >-
    Spread out the seven hiding places, each with its sign. Each hides one Bomb marker, face down.
  - shuffle: presents
  - shuffle: locations
  - shuffle: events

round:
  - phase: Civilians
    do:
      - ask: strayed
        max: civilians_left
        text: >-
          Move each civilian 4″ in a random direction, by a d12 and the template. One who leaves the
          table is safe, and Superman scores 1.
      - {add: {superman: strayed, civilians_left: -strayed}, print: false}
  - phase: Cards
    do:
      - draw: locations
      - draw: events
  - phase: Event
    do:
      - Do as the event card says.
  - phase: Initiative
    do:
      - In rounds 1 to 3, Superman goes first. From round 4, he and Toyman roll. Hazards go last.
  - phase: Activations
    do:
      - ask: rescued
        max: civilians_left
        text: >-
          Activate everyone. Superman may **escort** a civilian by making base contact, then moving
          to any edge. He scores 1.
      - {add: {superman: rescued, civilians_left: -rescued}, print: false}
      - ask: injured
        max: civilians_left
        text: A civilian at 0 Body is **injured** and removed. Toyman scores 1.
      - {add: {toyman: injured, civilians_left: -injured}, print: false}
      - {ask: searched, print: false}
      - repeat: searched
        do: [reveal: presents]
        text: >-
          Superman may **search** a hiding place with base contact and a Special Action. Turn its
          marker over; if it says Nothing, add a Searched marker.
      - At the end of round 3, Toyman and his soldiers arrive anywhere on the table.

finally:
  - {use: explosion, text: The hidden bomb goes off. Toyman scores 5. Compare the scores.}

endings:
  superman_wins:
    title: Christmas is saved
    text: Superman has the higher score. He can win on civilians alone, even if the bomb goes off.
    winner: Superman
  toyman_wins:
    title: Toyman’s last laugh
    text: Toyman has the higher score.
    winner: Toyman
  tie:
    title: A draw
    text: The scores are equal.

rules:
  - title: Superman
    icon: sprint
    text: >-
      With Move 60″, he is one round from anywhere. The bomb is lined with lead, so the usual free
      Perception check can’t find it. A search always works.
  - title: Hazards
    icon: bear-face
    text: >-
      The teddy, Santa bot, robots and planes are hazards. Each shoots or charges Superman if it can,
      or else attacks a civilian within reach, or else makes for Superman at full speed.
  - title: Toyman
    icon: jester-hat
    text: >-
      He shares one activation and one move with his soldiers, and they may concentrate fire. He loses
      no Body while a soldier is left to remove. He mends a damaged toy (never a soldier) by touching
      its base and passing a Chance roll, and it can act from the next round.
  - title: Playing alone
    icon: person
    text: You are Superman. We suggest that Toyman and his soldiers then act as a hazard does.

rulings:
  - question: What if the location deck runs out?
    answer: Reshuffle it.
  - question: What if the Joker hasn’t come by the end of round 12?
    answer: A bomb that is still hidden then goes off.
  - question: The original asks for four blank events. Aren’t there only three?
    answer: The two Wound Up Again cards count, as they mostly do nothing.
  - question: Which two piles of presents change places?
    answer: Those that win a roll-off. The signs stay put. A searched pile may need another visit.
  - question: How much damage injures a civilian?
    answer: >-
      Enough to leave 0 Body. Remove it, so it scores once. Those left in the square don’t score.
  - question: What if the scores are equal?
    answer: The game is a draw.
  - question: When do hazards act?
    answer: After Superman and Toyman.
  - question: The original’s soldiers “regenerate”. How much?
    answer: Fully, as Wound Up Again says, unless they have all been removed.

odds_leave_out:
  - title: Switched Presents
    text: The swaps are ignored. Searching a place again gives the bomb more time than is shown.
  - title: The fighting
    text: It is ignored too, so no toy ever keeps Superman from a search.

counters:
  characters:
    title: Superman and Toyman
    shape: round
    form: both
    faces:
      - {id: superman, title: Superman, icon: sprint, colour: blue}
      - {id: toyman, title: Toyman, icon: jester-hat, colour: purple}
  civilian: {icon: person, colour: green, shape: round, count: 6, numbered: true}
  soldier: {icon: guards, colour: purple, shape: round, count: 6, numbered: true}
  hazards:
    shape: round
    colour: accent
    faces:
      - {id: teddy, title: Teddy, icon: bear-face}
      - {id: santa_bot, title: Santa bot, icon: santa-hat}
      - {id: robot, title: Robot, icon: vintage-robot, count: 4}
      - {id: plane, title: Plane, icon: biplane, count: 4}
  searched_marker: {title: Searched, icon: magnifying-glass, colour: grey, count: 6}

# A blank stat is printed as a box to write in.
units:
  superman_card:
    title: Superman
    subtitle: Hero
    icon: sprint
    colour: blue
    stats: {Move: 60″, Body: "", Psyche: "", Attack: "", Defence: ""}
    rules:
      - {title: Search, text: Touch a hiding place and spend a Special Action to turn its marker over.}
      - {title: Escort, text: "Base contact with a civilian, then a move to any edge."}
      - {title: Initiative, text: He goes first in rounds 1 to 3.}
  toyman_card:
    title: Toyman
    subtitle: Arrives at the end of round 3
    icon: jester-hat
    colour: purple
    stats: &single {Move: "", Body: "", Psyche: "", Attack: "", Defence: ""}
    rules:
      - {title: Guarded, text: He loses no Body while a soldier is left to remove.}
      - title: Repair
        text: >-
          Touch a damaged toy (never a soldier) and pass a Chance roll. It can act from the next round.
  soldiers_card:
    title: Clockwork Soldiers
    subtitle: Arrive with Toyman
    icon: guards
    colour: purple
    stats: &shooting_group {Number: "", Move: "", Body: "", Psyche: "", Attack: "", Defence: "", Range: ""}
    rules:
      - {title: In step, text: "They share Toyman’s activation and move, and may concentrate fire."}
      - {title: Wound up, text: "On event 8 or 9, those removed rejoin the rest."}
  civilian_card:
    title: Civilians
    subtitle: Six townsfolk
    icon: person
    colour: green
    stats: {Move: 4″, Body: 2}
    rules:
      - {title: Wander, text: Each moves in a random direction every round.}
      - {title: Safe, text: One who leaves the table scores 1 for Superman.}
      - {title: Injured, text: One at 0 Body is removed and scores 1 for Toyman.}
  teddy_card:
    title: Teddy
    subtitle: Hazard, on event 4
    icon: bear-face
    colour: accent
    stats: *single
    text: &hazard Rolls no initiative. Follows the Hazard Priorities card.
  santa_bot_card:
    title: Santa Bot
    subtitle: Hazard, on event 5
    icon: santa-hat
    colour: accent
    stats: {<<: *single, Range: ""}
    text: *hazard
  robots_card:
    title: Robots
    subtitle: Hazard, on event 6
    icon: vintage-robot
    colour: accent
    stats: {Number: "", Move: "", Body: "", Psyche: "", Attack: "", Defence: ""}
    text: *hazard
  planes_card:
    title: Planes
    subtitle: Hazard, on event 7
    icon: biplane
    colour: accent
    stats: *shooting_group
    text: *hazard
  priorities:
    title: Hazard Priorities
    subtitle: Do the first that applies
    icon: gears
    colour: accent
    numbered: true
    rules:
      - text: Shoot or charge Superman.
      - text: Attack any civilian within reach.
      - text: Make for Superman as fast as it can.

maps:
  square:
    kind: table
    title: The town square
    text: One way to lay it out. Each hiding place shows the rank of its card.
    size: 48x48in
    places:
      - {title: Superman, at: "24:24", icon: sprint, colour: blue}
      - {title: Fountain, at: "24:36", label: A, icon: water-fountain, colour: red}
      - {title: Church, at: "9:8", label: 2, icon: church, colour: red}
      - {title: Monument, at: "41:23", label: 3, icon: obelisk, colour: red}
      - {title: Town hall, at: "38:8", label: 4, icon: clock-tower, colour: red}
      - {title: Presents by the tree, at: "23:11", label: 5, icon: pine-tree, colour: red}
      - {title: Presents by the snowman, at: "8:32", label: 6, icon: snowman, colour: red}
      - {title: Presents by the shop, at: "40:40", label: 7, icon: shop, colour: red}
      - title: Civilians
        at: ["14:17", "32:16", "6:22", "16:28", "33:31", "14:41"]
        icon: person
        colour: green

aids:
  signs: {kind: sign, title: Location signs, deck: locations}
  round_track:
    kind: rounds
    title: Rounds
    labels: {3: Toyman arrives, 4: The Joker is live, 12: The bomb goes off}
  direction: {kind: scatter, title: Random direction, text: Roll a d12., icon: compass}
  ruler: {kind: ruler, title: Civilian move, length: 4in}
