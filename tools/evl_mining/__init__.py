"""The steps of `tools.mine_evl`."""
