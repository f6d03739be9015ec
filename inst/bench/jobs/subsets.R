list(
  cfs = list(ours = with_defaults("cfs"), peers = list(Weka = with_weka("cfs"))),
  consistency = list(
    ours = with_defaults("consistency"),
    peers = list(Weka = with_weka("consistency"))
  ),
  # These two have no peer, and are timed against our own CFS.
  fcbf = list(ours = with_defaults("fcbf"), peers = list(featsemble = with_defaults("cfs"))),
  interact = list(ours = with_defaults("interact"), peers = list(featsemble = with_defaults("cfs")))
)
