import vocabgen


def test_an_item_is_made_from_a_wiki_and_credits_it(wiki, monkeypatch):
    monkeypatch.setenv("VOCABGEN_ALLOWED_HOSTS", "127.0.0.1")
    (item,) = vocabgen.generate(words=["purchase"], source=wiki, collections=["starter"]).items
    assert (item.key, item.passage.title) == ("bought", "Hill Farm")
    assert item.passage.licence == "CC BY-SA 4.0" and item.passage.source.startswith(wiki)


def test_a_refused_source_is_named_and_the_library_still_serves(site):
    reply = vocabgen.generate(words=["purchase"], source=site.url, collections=["starter"])
    assert reply.items[0].passage.model_written
    assert "127.0.0.1" in reply.warnings[0] and not site.requests
