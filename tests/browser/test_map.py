from case import PageTest


class MapTest(PageTest):
    def test_the_well_has_thirty_positions_by_value(self):
        self.open("#map?variant=xifu-tiaojing", ".thumbnail")
        self.assertEqual(self.page.read(".group h2"),
                         ["Black has lost (2)", "Black wins in 1 ply (4)", "Drawn (24)"])
        self.assertEqual([len(self.page.read(f".group .thumbnail.{kind}"))
                          for kind in ("loss", "win", "draw")], [2, 4, 24])

    def test_a_move_leads_on_in_the_same_colours_and_the_way_back_is_shown(self):
        self.open("#map?variant=xifu-tiaojing", ".thumbnail")
        self.assertEqual(self.page.read(".leads-to button"), ["c1–b2", "a1–b2"])
        self.page.click(".leads-to .win")
        self.page.expect(".status", "White cannot move, and has lost.")
        self.assertEqual(self.stones(), "x.xoo")
        self.assertCountEqual(self.page.read(".comes-from button", "dataset.stones"),
                              ["xx.oo", ".xxoo"])

    def test_the_chosen_position_is_kept_in_the_address_and_played_from(self):
        self.open("#map?variant=madelinette", ".thumbnail")
        self.page.click(".group.win .thumbnail")
        stones = self.stones()
        self.page.load(self.page.driver.current_url, ".thumbnail")
        self.assertEqual(self.page.read(".group [aria-current]", "dataset.stones"), [stones])
        self.page.click(".play-on")
        self.settle()
        self.assertEqual(self.stones(), stones)

    def test_a_large_group_is_shown_whole_on_request(self):
        self.open("#map?variant=mu-torere", ".thumbnail")
        self.page.click(".group.draw [name=more]")
        self.assertEqual(len(self.page.read(".group.draw .thumbnail")), 446)

    def test_a_large_game_is_refused_with_its_size(self):
        self.open("#map?variant=tiaojiaqi", ".failed")
        self.assertIn("3340672720 positions", self.page.text(".problem"))
        self.excuse_failed_requests()
        self.page.choose("variant", "waqi")
        self.page.find(".thumbnail")
