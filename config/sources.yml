# Where guidelines come from, and the limits of `klinrek add`. The values shown are the defaults.

# The Ministry's rubricator, or a mirror of it.
# address: https://apicr.minzdrav.gov.ru/api.ashx
# user_agent: klinrek/<version>
# timeout_seconds: 180   # for one whole reply
# attempts: 4            # after a time-out, a broken reply, 429 or 5xx
# pause_seconds: 1       # between calls; it doubles with each retry

# max_file_mb: 300       # a PDF or JSON file
# max_page_mb: 5         # a Markdown page
# max_memory_mb: 3000    # for one source
# parse_seconds: 1200    # for one source
