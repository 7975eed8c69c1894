// Every export target, in the order of the help. targets/NAME.cpp defines NAME_target().

EXPORT_TARGET(png)
EXPORT_TARGET(svg)
EXPORT_TARGET(gamecrafter)
EXPORT_TARGET(makeplayingcards)
EXPORT_TARGET(drivethrucards)
EXPORT_TARGET(press)
EXPORT_TARGET(tts)
EXPORT_TARGET(screentop)
EXPORT_TARGET(pcio)
EXPORT_TARGET(cutter)
