-- Only here to declare the counter that the track shows.
game:counter_each("score", { min = 0, max = 29 })

function play() game:finish { winners = {} } end
