version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # The services go by the names that the manual uses: GameRunner, Replays.
    - SERVICE_SUFFIX
breaking:
  use:
    - FILE
