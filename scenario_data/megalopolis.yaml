# Hex tiles, spawn dice and variants. Try: kitgen build megalopolis --variant short_fuse
format: 1
title: Dinosaurs in Megalopolis
game: Sentinel Tactics
players: 3-5
icon: dinosaur-rex
story: >-
  An earthquake has thrust a ridge of primeval jungle up through the heart of Megalopolis. Dinosaurs
  pour over it, thugs riot in the streets, and everyone else is running for Freedom Tower or the
  hospital. Three to five heroes must work together to get them there. More heroes make it easier.
needs:
  - Sentinel Tactics, with both The Flame of Freedom and Uprising
  - Map tiles 1 to 8
  - Three six-sided dice, one white, one blue and one red
  - Transparency film for the overlays, or plain paper to lay beside the tiles
  - A pencil, to fill in the behaviour cards before play
credit: >-
  An unofficial aid for a fan scenario. You need Sentinel Tactics to play. The game and its
  characters belong to their owners; the wording and the rulings are ours.

theme:
  base: classic
  colours: {primary: "#0f4c5c", accent: "#c2410c", paper: "#fbf8f1"}
  pattern: hexes
  back_pattern: hexes
  medallion: hexagon
  panel: bevel

params:
  hex_size:
    text: A hex's width across its flats, in millimetres. Measure one of your tiles with the gauge.
    default: 38
    values: 25-50
  villain_goal:
    text: The score at which the villains win.
    default: 12
    values: 8-12

# Mildest first. A variant changes the pieces through `set` and `only_if`.
variants:
  towering_rex:
    title: Towering T-Rex
    icon: mountaintop
    text: The T-Rex raises the elevation of its hexes, as Omnitron-V does.
  despair:
    icon: broken-heart
    text: When a hero is incapacitated, flip every civilian to a thug.
  fast_rex:
    title: Fast T-Rex
    icon: dinosaur-rex
    text: The T-Rex has Move 5.
  tough_thugs:
    title: Tough Thugs
    icon: fist
    text: Thugs have 2 Health.
  veteran_thugs:
    title: Veteran Thugs
    icon: upgrade
    text: With each kill, a thug gains +1 Attack and +1 Defense for good.
  short_fuse:
    title: Short Fuse
    icon: sparky-bomb
    text: The villains win at 8 points.
    set: {villain_goal: 8}
  swift_raptors:
    title: Swift Raptors
    icon: velociraptor
    text: Raptors have Mobility and Move 4.
  bottleneck:
    icon: barrier
    text: Heroes and civilians also block an extraction marker.
  no_hospital:
    title: No Hospital
    icon: hospital
    text: There is no extraction marker at the hospital.

tracks:
  heroes:
    text: 1 for each civilian rescued.
    icon: cape
    colour: blue
    values: 0-12
    labels: {12: Heroes win}
  villains:
    text: 1 for each civilian killed. The villains win at {{ villain_goal }}.
    icon: t-rex-skull
    colour: red
    values: 0 to villain_goal

asks:
  killed:
    text: Civilians killed in a round
    values: 0-5
    assume: {0: 30%, 1: 40%, 2: 20%, 3: 10%}
  rescued:
    text: Civilians rescued in a round
    values: 0-5
    assume: {0: 25%, 1: 40%, 2: 25%, 3: 10%}
  waiting:
    text: Human tokens waiting to respawn
    values: 0-10
    assume: 3

# A row's `value` is the tile or column that the spawn chart uses.
tables:
  spawn_tile:
    title: White die
    colour: grey
    dice: d6
    rows:
      - {id: tile_5, result: 1, value: 5, title: Tile 5}
      - {id: tile_7, result: 2, value: 7, title: Tile 7}
      - {id: tile_1, result: 3, value: 1, title: Tile 1}
      - {id: tile_2, result: 4, value: 2, title: Tile 2, text: A civilian flips.}
      - {id: tile_4, result: 5, value: 4, title: Tile 4}
      - {id: tile_8, result: 6, value: 8, title: Tile 8, text: A civilian flips.}
  spawn_column:
    title: Blue die
    colour: blue
    dice: d6
    reroll: 1
    rows:
      - {id: column_2, result: 2, value: 2, title: Column 2}
      - {id: column_3, result: 3, value: 3, title: Column 3}
      - {id: column_4, result: 4, value: 4, title: Column 4}
      - {id: column_5, result: 5, value: 5, title: Column 5}
      - {id: column_6, result: 6, value: 6, title: Column 6}

routines:
  spawn:
    title: Spawning a human
    when: For the top token of the stack
    do:
      - {roll: spawn_tile, text: Roll the **white** die for the tile.}
      - {roll: spawn_column, text: Roll the **blue** die for the column. Reroll a 1.}
      - Roll the **red** die. Count down the column from 1, and back up from its foot.
      - If that hex is taken, use the last free one counted. Failing that, reroll blue, then white.
      - Flip a civilian that lands on tile 2 or 8 to a thug.

setup:
  - Lay out the eight tiles, with 3 and 6 showing Insula Primalis and the rest Megalopolis.
  - Put an extraction marker on Freedom Tower (8:4:4).
  - if: not no_hospital
    then: [Put the other on the hospital (2:4:2).]
  - Put the heroes in the two lower right rows of tile 8, from 8:3:4 to 8:6:3.
  - >-
    Put the four raptors on any of 3:5:1, 6:3:1, 6:4:1, 6:4:2 and 6:5:1, and the T-Rex across 3:5:4
    and 6:2:2.
  - repeat: 10
    do: [use: spawn]
    text: >-
      Stack the ten humans alternately, a thug first, so that civilians never outnumber thugs.
      Spawn them all.

round:
  - phase: Dinosaurs respawn
    do:
      - Bring them back to four raptors and the T-Rex, on their set-up hexes. They act this round.
  - phase: T-Rex
    do:
      - It goes for the target with the most Health.
  - phase: Raptors
    do:
      - They close on the Hunted hero, or else the nearest target in sight.
  - phase: Heroes
    do:
      - Each takes a turn.
  - phase: Thugs
    do:
      - They go for the target with the least Health.
  - phase: Civilians
    do:
      - They run for the nearer extraction marker.
      - {ask: killed, print: false}
      - {add: {villains: killed}, print: false}
      - {if: villains == villain_goal, then: [end: overrun], print: false}
      - {ask: rescued, print: false}
      - {add: {heroes: rescued}, print: false}
      - {if: heroes == 12, then: [end: evacuated], print: false}
  - phase: Humans respawn
    do:
      - {ask: waiting, print: false}
      - repeat: waiting
        do: [use: spawn]
        text: Spawn until all ten are on the map. They don't act in the turn that they spawn.

endings:
  evacuated:
    title: The city is evacuated
    text: The heroes are first to 12 points.
    winner: Heroes
  overrun:
    title: The city is overrun
    text: The villains reach {{ villain_goal }} points first.
    winner: Villains

rules:
  - title: Scoring
    icon: trophy
    text: >-
      The villains score 1 for each civilian killed. The heroes score 1 for each who ends its turn on
      an extraction marker and survives any attacks. Either way, the token waits to respawn.
  - title: Behaviour
    icon: dinosaur-rex
    text: Nobody plays the dinosaurs, thugs or civilians. Their cards say in full what they do.
  - title: Heroes
    icon: cape
    text: >-
      An action moves an adjacent civilian up to its Move, as the hero likes. Killing the T-Rex gives
      each hero an Attack +1 or Defense +1 token. An incapacitated hero returns to Freedom Tower; next
      turn, roll two dice for movement and take the lower.
  - title: The ridge
    icon: mountains
    text: Heroes' abilities can never make a hazard space of Elevation 2 or 3.
  - title: Finding a hex
    icon: hexagonal-nut
    text: >-
      4:3:4 is tile 4, column 3, fourth hex down. Columns run from 2 on the left to 6, and the tile's
      number is at the top of column 4.
  - title: Advice
    icon: light-bulb
    text: >-
      Keep the dinosaurs out of the city, or keep them hunting a hero. Spread out, and be the thugs'
      nearest target. The Tower can be entered only from its base, so push civilians along, toward the
      hospital if need be. Deal at once with a thug beside a marker.

rulings:
  - question: Which are a tile's corner columns?
    answer: 2 and 6, though the original says 2 and 5.
  - question: Which tiles hold the ridge?
    answer: 3 and 6. The original says 2 and 8, but those are city.
  - question: Does each new stack start with a thug?
    answer: No. Carry the alternation on from round to round, or the game can run out of civilians.
  - question: Does counting back repeat the foot of the column?
    answer: No. A column of three counts 1, 2, 3, 2, 1, 2.

counters:
  human:
    title: Civilian
    icon: person
    colour: green
    shape: round
    count: 10
    numbered: true
    back: {title: Thug, icon: robber, colour: purple}
  raptor: {icon: velociraptor, colour: accent, shape: round, count: 4, numbered: true}
  rex: {title: T-Rex, icon: dinosaur-rex, colour: red, size: 56x28mm}
  extraction:
    title: Extraction markers
    shape: hex
    size: 30mm
    colour: blue
    faces:
      - {id: tower, title: Freedom Tower, icon: modern-city}
      - {id: hospital, title: Hospital, icon: hospital, count: 1 - no_hospital}
  bonuses:
    title: +1 tokens
    size: 3/4in
    faces:
      - {id: attack, title: Attack +1, icon: punch, colour: red, count: 5 + 10 * veteran_thugs}
      - {id: defense, title: Defense +1, icon: shield, colour: blue, count: 5 + 10 * veteran_thugs}
  wound: {icon: broken-heart, colour: purple, size: 3/4in, count: 10, only_if: tough_thugs}

# A blank stat is printed as a box to write in.
units:
  rex_card:
    title: T-Rex
    subtitle: Phase 2
    icon: dinosaur-rex
    colour: red
    size: &large 89x127mm
    stats: &blank {Health: "", Move: "", Attack: "", Defense: ""}
    rules:
      - {title: Move, text: "It heads for the target with the most Health, however far away."}
      - title: Trample
        text: It attacks each non-environment target that it passes over or beside, once per move.
      - {title: Attack, text: "Where it stops, it attacks all adjacent non-dinosaurs."}
      - {title: Reward, text: Killing it gives each hero an Attack +1 or Defense +1 token.}
      - title: Towering
        text: It raises the elevation of its hexes, as Omnitron-V does.
        only_if: towering_rex
      - {stats: {Move: 5}, only_if: fast_rex}
  raptor_card:
    title: Raptors
    subtitle: Phase 3
    icon: velociraptor
    colour: accent
    size: *large
    stats: *blank
    rules:
      - title: Packs
        text: >-
          Raptors within range 2 of each other are a pack, and packs chain. Those in no pack move first;
          otherwise you choose the order.
      - title: Hunting
        text: >-
          The last hero to damage a raptor holds the Hunted card. All raptors close on that hero, past
          other targets.
      - title: Not hunting
        text: >-
          They head for the nearest non-environment target in sight. With none in sight, lone raptors
          move together, and a whole pack (even those that have moved) sprints for the nearest extraction
          marker, seen or not.
      - title: Attack
        text: >-
          Where they stop, they attack all adjacent targets but dinosaurs. They attack thugs but never
          hunt them. A kill gives that raptor and its pack another turn.
      - title: Hazard
        text: They make hazard spaces, which also trigger when their own move brings a target into range.
      - {title: Swift, text: They have **Mobility**., stats: {Move: 4}, only_if: swift_raptors}
  thug_card:
    title: Thugs
    subtitle: Phase 5, in the order that you choose
    icon: robber
    colour: purple
    size: *large
    stats: *blank
    rules:
      - title: Move
        text: >-
          A thug stays put if it sees no target or has one in reach. Otherwise it heads for the target
          with the least Health, ignoring hazards, and stops as soon as it can attack.
      - {title: Attack, text: "It attacks any non-thug: all adjacent ones, where it stops."}
      - {title: Hazard, text: "It makes hazard spaces, which its own move doesn't trigger."}
      - title: Riot
        text: >-
          If a hero or the T-Rex falls to thugs, finish that turn. Then every waiting token enters as a
          thug, and every thug gets one more turn.
      - {stats: {Health: 2}, only_if: tough_thugs}
      - title: Veterans
        text: With each kill, a thug gains +1 Attack and +1 Defense for good.
        only_if: veteran_thugs
  civilian_card:
    title: Civilians
    subtitle: Phase 6
    icon: person
    colour: green
    size: *large
    stats: {Health: "", Move: 3, Defense: ""}
    rules:
      - title: Move
        text: >-
          Each goes as near as it can to the nearer extraction marker, seen or not, by the easiest path,
          ignoring hazards. You break ties.
      - title: Blocked
        text: It can't enter a marker that a villain holds. A hero or a civilian is no bar.
        only_if: not bottleneck
      - title: Blocked
        text: It can't enter a marker that a villain, a hero or another civilian holds.
        only_if: bottleneck
      - title: Rescued
        text: The heroes score 1 if it ends its turn on a marker and survives any attacks.
      - {title: Killed, text: The villains score 1.}
      - {title: No hospital, text: The only marker is at Freedom Tower., only_if: no_hospital}
      - title: Despair
        text: When a hero is incapacitated, flip every civilian to a thug.
        only_if: despair
  phase_card: {title: The Round, icon: hourglass, size: *large, shows: round}
  spawn_card: {title: Spawning a Human, icon: rolling-dices, size: *large, shows: spawn}
  hunted:
    subtitle: The raptors have your scent
    icon: eye-target
    colour: accent
    text: >-
      Take this card when you damage a raptor. All raptors close on you, past other targets. Give it up
      when another hero damages a raptor, or when you are incapacitated.
  variant_cards: {title: Variants, shows: variants}

maps:
  city:
    kind: tiles
    title: Megalopolis
    text: Each tile is drawn by itself, with its number at the top. The picture doesn't show how they join.
    tiles: 8
    first_column: 2
    cell: "{{ hex_size }}mm"
    names:
      1: Megalopolis
      2: Megalopolis
      3: Insula Primalis
      4: Megalopolis
      5: Megalopolis
      6: Insula Primalis
      7: Megalopolis
      8: Megalopolis
    spawn:
      tile: spawn_tile
      column: spawn_column
      text: >-
        If the hex is taken, use the last free one counted. Failing that, reroll blue, then white.
        A civilian that lands on tile 2 or 8 is flipped to a thug.
    places:
      - {title: Freedom Tower, at: "8:4:4", icon: modern-city, colour: blue}
      - {title: Hospital, at: "2:4:2", icon: hospital, colour: blue, only_if: not no_hospital}
      - {title: T-Rex, at: ["3:5:4", "6:2:2"], icon: dinosaur-rex, colour: red}
      - title: Raptors (Elevation 3)
        at: ["3:5:1", "6:3:1", "6:4:1", "6:4:2", "6:5:1"]
        icon: velociraptor
        colour: accent
    zones:
      - title: Heroes start
        cells: ["8:3:4", "8:4:4", "8:5:3", "8:6:2", "8:4:5", "8:5:4", "8:6:3"]
        colour: yellow

aids:
  gauge:
    kind: gauge
    title: Hex gauge
    text: Measure a hex across its flats. These overlays are {{ hex_size }} mm.
