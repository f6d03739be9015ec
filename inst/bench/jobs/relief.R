list(
  relieff = list(ours = with_defaults("relieff"), peers = list(Weka = with_weka("relieff"))),
  # MultiSURF has no peer, and is timed against our own ReliefF.
  multisurf = list(
    ours = with_defaults("multisurf"),
    peers = list(featsemble = with_defaults("relieff"))
  )
)
