function choose(decision, view)
  assert(view.me.seat and view.players[1].cart and view.zones.offer and view.round > 0)
  assert(view.options.days and view.me.tokens and decision.prompt == "Keep")
  local best = decision.options[1]
  for _, option in ipairs(decision.options) do
    assert(option.label and option.number and option.value.deck == "goods")
    if option.value.value > best.value.value then best = option end
  end
  return best
end
