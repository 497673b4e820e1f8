"""Checks with a speech recogniser that a clip says what it should."""

import re

import numpy as np
import torch
from numpy.typing import NDArray
from pypinyin import lazy_pinyin
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-small"
RATE = 16000
# The recogniser writes numbers and letters as it likes.
SPELLED = {
    "zh": dict(
        zip(
            ["10", "1", "2", "3", "4", "5", "6", "7", "8", "9", "k", "两", "兩", "b"],
            "十一二三四五六七八九凯二二比",
            strict=True,
        )
    ),
    "en": dict(
        zip(
            ["10", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
            [
                "ten",
                "one",
                "two",
                "three",
                "four",
                "five",
                "six",
                "seven",
                "eight",
                "nine",
            ],
            strict=True,
        )
    ),
}


def sounds(text: str, language: str) -> str:
    """The same for words that differ only in spelling, or in Mandarin in tone."""
    text = text.lower()
    for written, spoken in SPELLED[language].items():
        text = text.replace(written, spoken)
    text = re.sub(r"[\W_]", "", text)
    return "".join(lazy_pinyin(text)) if language == "zh" else text


class Listener:
    def __init__(self) -> None:
        self.processor = WhisperProcessor.from_pretrained(MODEL)
        self.model = WhisperForConditionalGeneration.from_pretrained(
            MODEL, dtype=torch.bfloat16
        )

    def hear(
        self, clips: list[NDArray[np.float32]], rate: int, language: str
    ) -> list[str]:
        """It is told the language, and nothing of the game or of what to expect."""
        padded = [np.pad(resample_poly(clip, RATE, rate), RATE // 4) for clip in clips]
        inputs = self.processor(padded, sampling_rate=RATE, return_tensors="pt")
        features = inputs.input_features.to(torch.bfloat16)
        tokens = self.model.generate(features, language=language, max_new_tokens=16)
        return list(self.processor.batch_decode(tokens, skip_special_tokens=True))
