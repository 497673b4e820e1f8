"""Synthesise the background music, a seamless zither loop, into assets/sounds/."""

from synth import RANDOM, RATE, Signal, mix, pluck, reverb, write

BEAT = 0.75

# A bar is the root of its accompaniment, then the tune as (scale degree, beats).
Bar = tuple[int, list[tuple[int, float]]]
THEME: list[Bar] = [
    (-5, [(2, 1), (3, 0.5), (4, 0.5), (5, 1.5), (4, 0.5)]),
    (-7, [(3, 1), (4, 0.5), (2, 0.5), (3, 2)]),
    (-6, [(4, 1), (5, 0.5), (4, 0.5), (2, 1), (3, 0.5), (2, 0.5)]),
    (-7, [(1, 1.5), (0, 0.5), (1, 2)]),
]
ANSWER: list[Bar] = [
    (-5, [(2, 1), (3, 0.5), (4, 0.5), (5, 1), (6, 0.5), (5, 0.5)]),
    (-6, [(4, 1.5), (3, 0.5), (2, 2)]),
    (-7, [(1, 1), (2, 0.5), (3, 0.5), (1, 1), (0, 0.5), (-1, 0.5)]),
    (-5, [(0, 4)]),
]
BRIDGE: list[Bar] = [
    (-6, [(7, 1.5), (6, 0.5), (5, 1), (4, 1)]),
    (-5, [(5, 0.5), (6, 0.5), (7, 0.5), (8, 0.5), (7, 2)]),
    (-4, [(6, 1), (7, 0.5), (6, 0.5), (4, 1), (5, 1)]),
    (-7, [(6, 1), (5, 0.5), (4, 0.5), (3, 2)]),
    (-6, [(4, 1.5), (5, 0.5), (7, 1), (6, 0.5), (5, 0.5)]),
    (-5, [(5, 1), (4, 0.5), (3, 0.5), (2, 2)]),
    (-4, [(1, 1), (2, 0.5), (3, 0.5), (4, 1), (5, 0.5), (4, 0.5)]),
    (-7, [(3, 4)]),
]
SCORE = THEME + ANSWER + BRIDGE + THEME + ANSWER


def note(
    beat: float, degree: int, gain: float, slide: float = 0
) -> tuple[float, Signal]:
    """One pluck, a little loose in time and strength."""
    start = beat * BEAT + RANDOM.uniform(0.02, 0.04)
    return start, gain * RANDOM.uniform(0.85, 1) * pluck(degree, 3, slide)


def play_bar(index: int, bar: Bar) -> list[tuple[float, Signal]]:
    root, tune = bar
    beat = 4.0 * index
    notes = [note(beat, root, 0.55)]
    for offset, step in [(0.5, 3), (1, 5), (2.5, 3), (3, 5)]:
        notes.append(note(beat + offset, root + step, 0.26))
    if index % 8 == 7:
        notes += [note(beat + 3 + i / 8, i - 2, 0.1 + i / 50) for i in range(7)]
    for degree, beats in tune:
        is_pressed = beats >= 1.5 and degree % 5 in (2, 4)
        notes.append(note(beat, degree, 0.9, slide=2 if is_pressed else 0))
        beat += beats
    return notes


def main() -> None:
    notes = [each for index, bar in enumerate(SCORE) for each in play_bar(index, bar)]
    signal = reverb(mix(*notes), decay=0.45, wet=0.4)
    # What rings on past the end sounds under the start, which hides the seam.
    length = round(len(SCORE) * 4 * BEAT * RATE)
    write("music", mix((0, signal[:length]), (0, signal[length:])), -24, quality=3)


if __name__ == "__main__":
    main()
