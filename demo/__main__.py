from demo.make import remake
from klinrek.errors import KlinrekError

if __name__ == "__main__":
    try:
        remake()
    except KlinrekError as error:
        raise SystemExit(f"Error: {error}") from None
    print("Made kb/ again; run `klinrek eval` to see whether the questions still name the right units")
