from tapmine.formats.aliases import read_aliases


def test_the_identifier_table_and_the_reference_both_give_names(public):
    found = read_aliases(
        ["YOL021C", "YHR081W"], public("yeast-identifiers"), [public("cyc2008"), public("mips")]
    )
    assert found.genes == {"YOL021C": "DIS3", "YHR081W": "LRP1"}
    assert "RRP44" in found.others["YOL021C"]


def test_only_the_chosen_organism_gives_accessions(public):
    assert read_aliases(["HSPA8"], None, [public("corum")]).others == {"HSPA8": ["P11142"]}
    assert read_aliases(["HSPA8"], None, [public("corum")], "mouse").others == {"HSPA8": ["P63017"]}
