import sys


def run() -> None:
    try:
        from kitgen.cli import main

        main()
    except KeyboardInterrupt:  # It came before the commands could listen for it.
        sys.exit(130)


if __name__ == "__main__":
    run()
