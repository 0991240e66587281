"""Plain words for what the command line spells short. A name that is not here stands for itself."""

from . import text
from .results import Case, Subject

# As a label, and in a sentence if that differs.
_STRUCTURES = {
    "textbook": ("Textbook list", "the textbook list"),
    "pugh": ("Classic list", "the classic list"),
    "pugh-arena": ("Classic + arena", "the list with an arena"),
    "pugh-cached": ("Classic + keys in links", "the list with keys in its links"),
    "redis": ("Classic + spans", "the list with spans"),
    "redis-arena": ("Classic + spans + arena", "the list with spans and an arena"),
    "blocked-plain": ("Blocks, plain search", "the blocked list with a plain search"),
    "blocked-coin": ("Blocks, vector search", "the blocked list with a coin"),
    "blocked": ("Blocked list", "the blocked list"),
    "blocked-ranked": ("Blocked list + spans", "the blocked list with spans"),
    "std-map": ("std::map",),
    "std-map-arena": ("std::map + arena", "std::map on an arena"),
    "absl-btree": ("absl::btree_map",),
    "absl-btree-arena": ("absl::btree_map + arena", "absl::btree_map on an arena"),
    "pbds-tree": ("Tree with ranks", "the tree with ranks"),
    "avl": ("AVL tree", "the AVL tree"),
    "splay": ("Splay tree", "the splay tree"),
    "judy": ("Judy radix tree", "the Judy radix tree"),
    "sorted-vector": ("Sorted array", "the sorted array"),
    "mutex-btree": ("B-tree + mutex", "the B-tree behind a mutex"),
    "rwlock-btree": ("B-tree + reader-writer lock", "the B-tree behind a reader-writer lock"),
    "mutex-blocked": ("Blocked list + mutex", "the blocked list behind a mutex"),
    "single-writer": ("LevelDB-style list", "the LevelDB-style list"),
    "lock-free": ("Lock-free list", "the lock-free list"),
    "blocked-optimistic": ("Concurrent blocked list", "the concurrent blocked list"),
    "tbb-map": ("oneTBB's skip list",),
    "control": ("The baseline again", "the baseline's second timing"),
}
# Each reads well after "for".
_WORKLOADS = {
    "insert-random": "random inserts",
    "insert-sorted": "ascending inserts",
    "find-hit": "lookups",
    "find-miss": "lookups of absent keys",
    "find-zipf": "lookups of popular keys",
    "find-dependent": "chained lookups",
    "find-batch": "batched lookups",
    "erase-random": "random erases",
    "scan-100": "scans of 100",
    "iterate": "reading in order",
    "iterate-reverse": "reading in reverse",
    "churn": "inserts with erases",
    "rank": "finding a key's rank",
    "select": "finding a key by rank",
    "scheduler": "a timer queue",
    "routing": "a routing table",
    "db-index": "a table's index",
    "small-maps": "many small maps",
    "memtable": "a write buffer",
    "zadd": "filling a sorted set",
    "zincrby": "raising scores",
    "zrank": "finding a member's rank",
    "leaderboard": "a leaderboard",
    "rate-limiter": "a rate limiter",
    "delay-queue": "a delay queue",
    "ycsb-a": "a session store",
    "ycsb-b": "photo tags",
    "ycsb-c": "a profile cache",
    "ycsb-d": "status updates",
    "ycsb-e": "threaded posts",
    "ycsb-f": "a user database",
    "shared-load": "shared inserts",
    "shared-read": "shared lookups",
    "shared-95-5": "95% reads with 5% writes",
    "shared-50-50": "half reads with half writes",
    "shared-churn": "shared inserts with erases",
    "shared-scan": "scans beside writes",
    "one-writer": "readers beside one writer",
}
_KEYS = {
    "u64": "integer keys",
    "int": "32-bit integer keys",
    "short-string": "short string keys",
    "long-string": "long string keys",
    "ycsb-string": "YCSB string keys",
    "uuid": "UUID keys",
    "url": "URL keys",
    "file-u64": "integer keys from a file",
    "file-string": "string keys from a file",
    "file-uuid": "UUID keys from a file",
}


def structure(name: str, in_prose: bool = False) -> str:
    return _STRUCTURES.get(name, (name,))[-1 if in_prose else 0]


def subject(one: Subject, in_prose: bool = False) -> str:
    at_p = "" if one.p is None else f" at p = {text.probability(one.p)}"
    return structure(one.structure, in_prose) + at_p


def baseline(label: str) -> str:
    """For a sentence. `label` is spelt like `pugh:p=0.25`."""
    return subject(Subject.parse(label), in_prose=True)


def opening(sentence: str) -> str:
    """With a capital, unless the sentence opens with a name."""
    return text.capital(sentence) if sentence.startswith("the ") else sentence


def workload(name: str) -> str:
    return _WORKLOADS.get(name, name)


def keys(name: str) -> str:
    return _KEYS.get(name, f"{name} keys")


def work(case: Case, plain: bool = True) -> str:
    """The case without its keys."""
    asides = [case.variant, text.plural(case.threads, "thread") if case.threads else ""]
    aside = ", ".join(filter(None, asides))
    what = (workload(case.workload) if plain else case.workload) or "all workloads"
    return f"{what} ({aside})" if aside else what


def place(case: Case, size: int | None = None) -> str:
    """As in "lookups, 1M integer keys"."""
    return f"{work(case)}, {text.count(size) + ' ' if size else ''}{keys(case.keys)}"


def title(case: Case, size: int | None = None) -> str:
    """The place with a capital, unless it opens with a user's own name for a workload."""
    words = place(case, size)
    return text.capital(words) if case.workload in _WORKLOADS else words


def code(case: Case) -> str:
    return ", ".join(filter(None, (case.workload, case.keys)))
