"""The tables that come with SplitLab, and the generators of points."""

from sample_data.catalogue import SAMPLES, SampleInfo, read_sample
from sample_data.generators import GENERATORS, GeneratorInfo, generate
from sample_data.translations import TRANSLATIONS

__all__ = ["GENERATORS", "SAMPLES", "TRANSLATIONS", "GeneratorInfo", "SampleInfo", "generate", "read_sample"]
