# Comparing two people, with a constraint on who they are. A model-written example.
name: Comparatives
stem: "{first} is ____ than {second}."
key: "{comparative}"
distractors: ["{adjective}", "the {superlative}", "{doubled}"]
feedback: "Before “than”, use the comparative: {adjective}, {comparative}, the {superlative}."
fields:
  first: [Maria, Omar, Yuki]
  second: [Maria, Omar, Yuki]
  adjective: [tall, young, busy, thin, generous, confident]
  comparative: [taller, younger, busier, thinner, more generous, more confident]
  superlative: [tallest, youngest, busiest, thinnest, most generous, most confident]
# These lists move in step: first with first, second with second.
tied: [adjective, comparative, superlative]
computed:
  doubled: adjective + "er" if startswith(comparative, "more ") else "more " + comparative
constraints:
  - first != second
