"""The memory that Python allocates and the kernels fill. Every field is an int64, and most are addresses."""

from hanoi_graph.search.compiling import record

STATES, FACES = range(2)
"""The two families of sets: of placements on all pegs, and of placements on all pegs but two."""
EMPTY = 0
GROW, GROW_BACK, BOTH, WITHOUT = range(4)
"""What a request asks: one level with the moves or against them, an intersection, or a difference."""
NUMBER_BITS = 30
"""Of a node's number. In a request, the operation lies above them."""
DONE, PAUSED, SHARE, CRAMPED = range(4)
"""Why a kernel returned. PAUSED: to let Python see Ctrl-C. SHARE: the requests at hand are worth all threads."""

SHELF = record(  # the sets of one family and height
    "used",  # nodes; first, so that the record's address is its address
    "room",
    # A set is a word with a bit for each placement or, where that is too short, a reference: node << shift | coset.
    "is_word",
    "width",  # in bytes
    "mask",
    "full",
    "shift",
    "renamer",  # by renaming and coset, the new coset; or by renaming, a shuffle of bits
    "entries",  # of the renamer, for each renaming: cosets, or bytes
    # A node is its kids, which are its key; then, for states, its faces and its size.
    "nodes",
    "stride",
    "key_bytes",
    "size_at",
    "size_mask",
    "index",  # int32 slots: a tag from the hash, above a node's number
    "slots",
    "number_bits",
    # A memo entry is a word with a version, a lock and the answer, and then the request.
    "memo",
    "memo_slots",
    "memo_stride",
    "request_bytes",
    # From `renamings.Renamings`
    "images",
    "inverse",
    "product",
    "member",
    "sorters",
    "first_sorter",
    "swap_bit",
    "subgroup",
    "coset",
)
RULES = record(  # from `lookups.py`
    "face_origin",
    "allowed",
    "word_moves",
    "clear",
    "spread",
    "gather",
    "keepers",  # how many renamings keep the rules. The rest reverse them, and so swap GROW and GROW_BACK
    "leaf",  # the lowest height that has nodes
    "batch",  # requests that are worked on together
    "threads",
    "stop",  # asks all threads to return
    "ticket",  # the next shared request to take
)
FRAME = record(  # one worker's requests at one height
    "requests",
    "answers",
    "count",
    "first",  # of the batch in hand
    "misses",  # the indexes of those in the batch that the memo does not hold, each once
    "hashes",
    "missed",  # their count
    "kids",  # of their answers
)
WORKER = record(
    "height",
    "top",  # where its requests began
    "is_returning",  # whether the batch at that height has the answers from below
    "taken",  # the first of the shared requests that it holds
    "effort",  # requests worked out
    *("seen", "offers", "trial", "results"),  # scratch, as are the rest
    *(f"{name}{family}" for name in ("drafts", "wanted", "keys") for family in ("", "_of_faces")),
    *("parts", "faces"),
    *(f"padding_{word}" for word in range(15)),  # threads do not share a cache line
)
