# From words to a digital clock, with computed fields. A model-written example.
name: Telling the time
stem: "The train leaves at {minutes_word} {side} {hour_word}. Which time is that?"
key: "{right}"
distractors: ["{wrong_side}", "{too_late}", "{too_early}"]
feedback: "“{side}” means {meaning} the hour, so {minutes_word} {side} {hour_word} is {right}."
fields:
  side, meaning:
    - [past, after]
    - [to, before]
  minutes, minutes_word:
    - [10, ten]
    - [15, a quarter]
    - [20, twenty]
  hour, hour_word:
    - [2, two]
    - [4, four]
    - [7, seven]
    - [9, nine]
    - [11, eleven]
computed:
  after: str(hour) + ":" + str(minutes)
  before: str(hour - 1) + ":" + str(60 - minutes)
  right: after if side == "past" else before
  wrong_side: before if side == "past" else after
  too_late: str(hour) + ":" + str(60 - minutes)
  too_early: str(hour - 1) + ":" + str(minutes)
