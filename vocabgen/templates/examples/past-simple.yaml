# Irregular verbs in the past simple. A model-written example.
name: Past simple
stem: "{when}, {person} ____ {rest}."
key: "{past}"
distractors: ["{verb}", "{participle}", "{regular}"]
feedback: "“{when}” is a finished time, so use the past simple: {verb}, {past}, {participle}."
fields:
  when: [Yesterday, Last Friday]
  person: [my sister, we]
  # Fields that are named together are tied: each row is used whole.
  verb, past, participle, regular, rest:
    - [go, went, gone, goed, to the cinema]
    - [eat, ate, eaten, eated, lunch in the park]
    - [write, wrote, written, writed, a long letter]
    - [take, took, taken, taked, the bus to town]
    - [see, saw, seen, seed, a fox in the garden]
    - [give, gave, given, gived, the dog a bath]
    - [speak, spoke, spoken, speaked, to the new teacher]
    - [drive, drove, driven, drived, to the coast]
