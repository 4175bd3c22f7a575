"""The words of an item in English, German and Spanish (model-written)."""

from collections.abc import Mapping
from typing import NamedTuple

from vocabgen.figural.request import Language, Rule
from vocabgen.figural.rules import Values


class Wording(NamedTuple):
    """No label or description may differ between the key and a distractor."""

    stem: str
    problem: str
    figure: str
    none_correct: str
    dont_know: str
    explanation: str
    changes: dict[Rule, str]
    clockwise: str
    anticlockwise: str
    unchanged: str

    def feedback(self, rules: Mapping[Rule, Values]) -> str:
        """What changes from A to B."""
        changes = [
            self.changes[rule].format(
                number=abs(value),
                turn=f"{abs(value)}°" + self._direction(value),
            )
            for rule, (value, _) in rules.items()
            if value
        ]
        return self.explanation.format("; ".join(changes) or self.unchanged)

    def _direction(self, angle: int) -> str:
        return "" if angle == 180 else f" {self.anticlockwise if angle > 0 else self.clockwise}"


WORDINGS: dict[Language, Wording] = {
    "en": Wording(
        stem="The first figure is to the second as the third is to which?",
        problem="Three figures and a question mark",
        figure="Figure",
        none_correct="No answer is correct",
        dont_know="I don't know",
        explanation="From the first figure to the second: {}. The same goes for the third.",
        changes={
            "rotation": "the main shape turns {turn}",
            "reflection": "the main shape is mirrored top to bottom",
            "trapezium": "the trapezium travels {turn}",
            "subtraction": "a line is taken away",
            "dot": "the dot moves on from corner to corner, by {number}",
        },
        clockwise="clockwise",
        anticlockwise="anticlockwise",
        unchanged="nothing changes",
    ),
    "de": Wording(
        stem="Die erste Figur verhält sich zur zweiten wie die dritte zu welcher?",
        problem="Drei Figuren und ein Fragezeichen",
        figure="Figur",
        none_correct="Keine Antwort ist richtig",
        dont_know="Ich weiß es nicht",
        explanation="Von der ersten zur zweiten Figur: {}. Dasselbe gilt für die dritte.",
        changes={
            "rotation": "die Hauptform dreht sich um {turn}",
            "reflection": "die Hauptform wird an der waagerechten Achse gespiegelt",
            "trapezium": "das Trapez wandert um {turn}",
            "subtraction": "eine Linie fällt weg",
            "dot": "der Punkt rückt von Ecke zu Ecke um {number} weiter",
        },
        clockwise="im Uhrzeigersinn",
        anticlockwise="gegen den Uhrzeigersinn",
        unchanged="nichts ändert sich",
    ),
    "es": Wording(
        stem="La primera figura es a la segunda como la tercera es a ¿cuál?",
        problem="Tres figuras y un signo de interrogación",
        figure="Figura",
        none_correct="Ninguna respuesta es correcta",
        dont_know="No lo sé",
        explanation="De la primera figura a la segunda: {}. Lo mismo vale para la tercera.",
        changes={
            "rotation": "la forma principal gira {turn}",
            "reflection": "la forma principal se refleja en el eje horizontal",
            "trapezium": "el trapecio se desplaza {turn}",
            "subtraction": "se quita una línea",
            "dot": "el punto avanza {number} de vértice en vértice",
        },
        clockwise="en sentido horario",
        anticlockwise="en sentido antihorario",
        unchanged="nada cambia",
    ),
}
