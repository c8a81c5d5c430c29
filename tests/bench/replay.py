"""replay.py FILE COPIES: write a table's header once and its rows COPIES times.

sendfile hands the pipe the cached pages without copying them, so the reader sets the pace.
"""

import os
import sys


def main(path: str, copies: int) -> None:
    with open(path, "rb") as file:
        body = len(file.readline())
        for copy in range(copies):
            offset = body if copy else 0
            while sent := os.sendfile(sys.stdout.fileno(), file.fileno(), offset, 1 << 30):
                offset += sent


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
