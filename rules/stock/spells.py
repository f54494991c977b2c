from typing import Any

SPELLS: tuple[dict[str, Any], ...] = ()
