"""The long fault proof: python -m tests.operations.faults --kills 30"""

import argparse
import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.operations.faults.proof import prove
from tests.support.guard import loopback_only


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--webhook", action="store_true", help="instead of polling Telegram")
    options = parser.parse_args()

    loopback_only.install()
    for name in list(os.environ):  # a developer's own settings
        if name.upper().startswith(("DISCORD_", "TELEGRAM_", "REDIS_URL", "FOURTEN_")):
            del os.environ[name]
    os.environ["no_proxy"] = "*"

    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(prove(Path(folder), rounds=2, **vars(options)))
    for what, count in (*report.faults.items(), *report.tally.items()):
        print(f"{count:6} {what.replace('_', ' ')}")
    print(*report.problems, f"{len(report.problems):6} problems", sep="\n")
    sys.exit(bool(report.problems))


if __name__ == "__main__":
    main()
