"""The named measurements that the score is learned from. None of them names a site, and none decides alone."""
