# `ss13` with a weapon for tox and one for oxy. They are examples, and their figures are not the game's.
format: 1
extends: ss13
family: ss13
title: Space Station 13, with weapons that poison and choke

tables:
  weapon:
    toxin_dart: {force: 20, type: tox, class: bio}
    chokehold: {force: 15, type: oxy, class: melee}
