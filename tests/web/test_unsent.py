import re


def controls(reply):
    form = reply.text.partition('class="panel stack"')[2].partition("</form>")[0]
    tags = re.findall("<input[^>]*>", form)
    return {re.search('name="(.*?)"', tag)[1]: 'type="hidden"' not in tag for tag in tags}


def test_without_scripts_a_refusal_shows_what_was_typed_and_hides_the_pages_own_values(table):
    gift = {"recipient_id": table.zoe.id, "amount": "lots"}
    shown = controls(table.anna.client.post(table.anna.url("give_gold", table.brannoc.id), gift))
    assert (shown["amount"], shown["recipient_id"]) == (True, False)

    spending = {"amount": "500", "reason": "A boat", "how": "spend", "item_id": "7"}
    address = table.anna.url("change_gold", table.brannoc.id)
    shown = controls(table.anna.client.post(address, spending))
    assert [name for name in spending if shown[name]] == ["amount", "reason"]
