"""The log's search index, as SQL that both the index and its queries are built from."""

# What a letter's accents become once it is decomposed. Python and Postgres both read this pattern.
ACCENTS = r"[\u0300-\u036f]"


def unaccented(text: str) -> str:
    """Most entries are ASCII, and decomposing is slow."""
    bare = f"normalize(regexp_replace(normalize({text}, NFD), '{ACCENTS}', '', 'g'), NFC)"
    return f"(CASE WHEN octet_length({text}) = length({text}) THEN {text} ELSE {bare} END)"


def words_of(text: str, campaign_id: str) -> str:
    """Each word is marked with its campaign, so a search never reads another campaign's."""
    marked = (
        f"regexp_replace(' ' || {text}, '[^[:alnum:]]+', ' c' || {campaign_id}::text || 'x', 'g')"
    )
    return f"strip(to_tsvector('simple', {marked}))"


ALL_WORDS = words_of(unaccented("text || ' ' || referee_text"), "campaign_id")
