"""From a target to an item: sense, key, distractors and checks."""
