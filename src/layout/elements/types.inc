// The types of element. ELEMENT(x) is `x_element()`, defined in x.cpp with its own keys.

ELEMENT(text)
ELEMENT(image)
ELEMENT(icon)
ELEMENT(shape)
ELEMENT(table)
ELEMENT(qr)
ELEMENT(cards)
ELEMENT(map)
ELEMENT(track)
ELEMENT(group)
