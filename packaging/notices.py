#!/usr/bin/env python3
"""`notices.py [TARGET...]` prints the licence notices of all that is linked for those targets, by default this system's.

About shows the result, and splits it at RULE (src/ui/screens/licences.rs).
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RULE = "\n========\n"
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# For a crate that names a licence and has no file of it: where the terms begin and end in the files of others.
TERMS = {
    "MIT": r"Permission is hereby granted, free of charge.*?DEALINGS\s+IN\s+THE\s+SOFTWARE\.",
    "Apache-2.0": r"Apache License\s+Version 2\.0, January.*?END OF TERMS AND CONDITIONS",
    "MPL-2.0": r"Mozilla Public License Version 2\.0\s+=+.*defined by the Mozilla Public License, v\. 2\.0\.",
    "BSD-3-Clause": r"Redistribution and use in source and binary forms.*?Neither the name of the copyright.*?DAMAGE\.",
    "BSL-1.0": r"Boost Software License - Version 1\.0.*?DEALINGS\s+IN\s+THE\s+SOFTWARE\.",
}


@dataclass
class Crate:
    name: str
    licence: str
    authors: str
    source: str
    texts: list[str]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def texts_in(folder: Path, licence: str) -> list[str]:
    """Its own, and those of the fonts and the foreign code that it holds."""

    def is_notice(path: Path) -> bool:
        is_named_so = NOTICE_FILE.search(str(path.relative_to(folder))) and path.suffix not in (".rs", ".toml")
        return path.is_file() and bool(is_named_so or (path.parent.name == "fonts" and path.suffix == ".txt"))

    paths = [path for path in sorted(folder.rglob("*")) if is_notice(path)]
    # Where there is the choice, the shorter licence is taken.
    if " AND " not in licence and folder / "LICENSE-MIT" in paths:
        paths = [path for path in paths if path != folder / "LICENSE-APACHE"]
    return [path.read_text("utf-8", "replace").strip() for path in paths]


def linked_crates(targets: list[str]) -> list[Crate]:
    flags = [flag for target in targets for flag in ("--target", target)]
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *flags)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    platforms = [flag for target in targets or ["host-tuple"] for flag in ("--filter-platform", target)]
    return [
        Crate(
            f"{package['name']} {package['version']}",
            package["license"] or "",
            ", ".join(author.split(" <")[0] for author in package["authors"]) or f"the authors of {package['name']}",
            package["repository"] or f"the crate {package['name']}",
            texts_in(Path(package["manifest_path"]).parent, package["license"] or ""),
        )
        for package in json.loads(cargo("metadata", "--format-version", "1", *platforms))["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    ]


def usual_terms(crate: Crate, others: str) -> str:
    for licence, pattern in TERMS.items():
        if licence in crate.licence and (terms := re.search(pattern, others, re.DOTALL)):
            return terms[0]
    sys.exit(f"error: {crate.name} has no licence file, and the terms of `{crate.licence}` are not known")


def main() -> None:
    crates = linked_crates(sys.argv[1:])
    crates.append(Crate("Rust's standard library", "MIT", "The Rust Project Contributors", "rust-lang.org", []))
    others = "\n".join(text for crate in crates for text in crate.texts)
    holders: dict[str, list[str]] = defaultdict(list)
    wording: dict[str, str] = {}
    for crate in crates:
        # A crate's fonts may have their notices where its code has none.
        has_own = any(re.search(pattern, text, re.DOTALL) for pattern in TERMS.values() for text in crate.texts)
        needs_terms = not crate.texts or (not has_own and " AND " in crate.licence)
        for text in crate.texts + ([usual_terms(crate, others)] if needs_terms else []):
            words = " ".join(text.split())
            wording.setdefault(words, text)
            holders[words] += [] if crate.name in holders[words] else [crate.name]
    headings = Counter(", ".join(names) for names in holders.values())

    def heading(words: str) -> str:
        names = ", ".join(holders[words])
        return names if headings[names] == 1 else f"{names}: {words[:40]}…"

    parts = [
        "tictaclog is made with these libraries and fonts, which are used unchanged. Their licences follow.",
        "The libraries, their authors and their sources\n"
        + "\n".join(f"{crate.name} ({crate.licence}), copyright {crate.authors}: {crate.source}" for crate in crates),
        "tictaclog\n" + (ROOT / "LICENSE").read_text("utf-8"),
        *(f"{heading(words)}\n{wording[words].replace(RULE, chr(10))}" for words in holders),
    ]
    sys.stdout.buffer.write((RULE.join(parts) + "\n").encode())


if __name__ == "__main__":
    main()
