from benchmarks.case import page

ANYONE = {"by": "nobody", "sizeless": True}

CASES = [
    page("rules", **ANYONE),
    page("rules", "rules-search", q="armor wear", **ANYONE),
    *(
        page("rules_page", f"rules-{slug}", slug=slug, **ANYONE)
        for slug in ("classes", "combat", "equipment", "spells", "rulings")
    ),
    page("campaign_rules", by="player"),
]
