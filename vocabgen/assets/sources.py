"""The pinned files that the parts are made from, on conda-forge and Hugging Face."""

import asyncio
import io
import json
import os
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from itertools import chain
from pathlib import Path

from backports import zstd
from rattler import Gateway
from rattler.exceptions import GatewayError

from vocabgen.assets.bzip2 import decode_blocks
from vocabgen.assets.download import Pin, download, failure

SPACY_VERSION = "3.8.0"
SPACY_MODELS = {
    "en_core_web_sm": Pin(
        12_733_133, "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "en_core_web_lg": Pin(
        310_436_575, "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5"
    ),
}
NLTK_DATA = "nltk_data==2022.05.27"
NLTK_DATA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"

MINILM = "Xenova/all-MiniLM-L6-v2"
DISTILBERT = "distilbert/distilbert-base-uncased"
HUB_FILES = {
    (MINILM, "onnx/model_quantized.onnx"): Pin(
        22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
    ),
    (MINILM, "tokenizer.json"): Pin(
        711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
    ),
    (DISTILBERT, "model.safetensors"): Pin(
        267_954_768, "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063"
    ),
    (DISTILBERT, "tokenizer.json"): Pin(
        466_062, "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98"
    ),
}


def hub_file(repository: str, name: str, scratch: Path) -> Path:
    """Download one file of a model on Hugging Face, or on the mirror in HF_ENDPOINT."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{repository}/resolve/main/{name}"
    label = f"{repository.split('/')[1]}/{name}"
    return download(url, [HUB_FILES[repository, name]], scratch, label)[0]


def unpack_spacy_model(model: str, inside: str, folder: Path, scratch: Path) -> None:
    """Copy into `folder` what a spaCy model holds under the path `inside`."""
    pin = SPACY_MODELS[model]
    url = _conda_url(f"spacy-model-{model}=={SPACY_VERSION}", pin.sha256, scratch)
    (package,) = download(url, [pin], scratch, model)
    prefix = f"site-packages/{model}/{model}-{SPACY_VERSION}/{inside}"
    with zipfile.ZipFile(package) as outer:
        payload = next(name for name in outer.namelist() if name.startswith("pkg-"))
        with zstd.open(outer.open(payload)) as raw, tarfile.open(fileobj=raw, mode="r|") as tar:
            for member in tar:
                if member.name.startswith(prefix) and (stream := tar.extractfile(member)):
                    # Copying, not extracting, leaves out the archive's owners and modes.
                    file = folder / member.name.removeprefix(prefix)
                    file.parent.mkdir(parents=True, exist_ok=True)
                    with file.open("wb") as copy:
                        shutil.copyfileobj(stream, copy)
    package.unlink()


def nltk_corpus(corpus: str, scratch: Path) -> Iterator[tuple[str, bytes]]:
    """The name and contents of each file of an NLTK corpus, in the package's order.

    Only the ranges that hold the corpus are fetched; scripts/pin_ranges.py finds them.
    """
    ranges = json.loads(files(__package__).joinpath("nltk_ranges.json").read_bytes())[corpus]
    pins = [Pin(run["end"] - run["start"], run["sha256"], run["start"]) for run in ranges]
    url = _conda_url(NLTK_DATA, NLTK_DATA_SHA256, scratch)
    prefix = f"lib/nltk_data/corpora/{corpus}/"
    for run, file in zip(ranges, download(url, pins, scratch, corpus), strict=True):
        members = decode_blocks(file.read_bytes(), run["shift"])[run["tar_start"] : run["tar_end"]]
        with tarfile.open(fileobj=io.BytesIO(members), mode="r:") as tar:
            for member in tar:
                if member.name.startswith(prefix) and (stream := tar.extractfile(member)):
                    yield member.name.removeprefix(prefix), stream.read()


def _conda_url(spec: str, sha256: str, scratch: Path) -> str:
    # nltk_data is listed under linux-64, but holds only data.
    gateway = Gateway(cache_dir=scratch / "repodata")
    query = gateway.query(["conda-forge"], ["noarch", "linux-64"], [spec], recursive=False)
    try:
        # The caller may have an event loop running already, as a notebook does.
        with ThreadPoolExecutor(1) as pool:
            listings = pool.submit(asyncio.run, query).result()
    except GatewayError as error:
        raise failure(spec, "conda-forge did not answer") from error
    for record in chain.from_iterable(listings):
        if record.sha256 == bytes.fromhex(sha256):
            return str(record.url)
    raise failure(spec, "conda-forge does not list it")
