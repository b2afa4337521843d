extends GameCase
## A save of each released version must open whole. These bytes never change.

# The populated game with the changes that the test lists, through gzip and Base64.
const VERSION_1: String = """
H4sIAAAAAAAAA+1Yy27bRhQdUrIlO87Dju2N2yKLoO0q6LKrWH4hNdBFEQdFd/SEGkpsKA5BUlHcLqI/6AvI2p/QRTdd1Z/Q
fTZZ9wNaNCmg3suZIS8lMpHdIEHREhjocO7cmTvnnnlQR3t3Dw7u7N+zGGNPf/v+68GaWD1qffHT+z9/+HQL6ppQNqAsQBnJ
OOjC77tQRIuxI/Q92vkcbYfwjs8Hx5s/9Kzuxy8mkwmW96BuPbOMd7A0GH1w1PE2loalavDt7T1W5ZNbK13+y1a73qqYq2Hy
7T3P9zAIa6IfeBnfJuYK+S3qX61cPYcz0PsxLI7jNlOL48YOFrRiv/UBvIoDS7NqsR+h+w68ftQyQ+wyFu3+8yFsPZkG+xW6
HsNrVJrFaxiiZtjc1c75zHYY+k7ajju6QFae7EPFdpGh8eOaODrUzsyLno7pEZ+sR1bVo5G1/coep1rqcE53VIl21ba3uW8c
LNb5Y8I6f02s3Gdzr64xqGuSNcbMaLUy2CjzSR8/z8z5wNqer8pnUEHHyqRvFUyfvphkCmNF9BZZ0qe/a/Pmfp0ZA8wir35U
684OFoWh7c300NYTKkSGSciG6cx0Qt2b53W3yr/q56ytZM/YgeaiqephOZwVM7RpB2Q+qnYhA8d/Ttgz9hKXBjGprWQMCnjp
KOUzsjh/XREECVPnr501Ki/SAlsE2wQ3CG4SvEDwIsEtgtsELxG8TPAlglcIvkzwFYKvEnyN4FWC1wi+TvA6wWUWLIJtghsE
NwleIHiR4BbBbYKXcrxeDAvYItgmuEFwk+AFghcJbhHcJrgYdzJZJiMX2CLYJrhBcJPgRYJbBLcJXiJ4meBLBK8QfJngKwRf
JfgawasErxF8neD10lyQB8P1RhYhYwOeitjn2frYAmbt7LfYzi393tY+yPf9QLoPErRb+UrayJhgjHuecNNkxob+XZGksTxJ
aAyXoSTD2OOucJJIiC4r1rHpsyvCxE9PdP14G+tRD92Y92hbrPMCOSr0UYztxb6b+jLUfdw2e0MoISoyx00157Hxxz4/EbGk
HGBdLANhkzEQ+93iQDNceb4Iuonqf4H4J/5XQsWpLkCmfcBPRJwU3BsORMjvB8COReqRO1cGgQ9TcEZ+2mfVOfGkTP2wx2i8
OJdIAq3ASRbH+Fs4T7f2TByuCEEYercmNtTMyA8C58vhINKxWKTPhwLEAclSc+t08Npg/AKepM5APhSA32Go8nL/hU8xf5Nf
1e47aHdjr8jv+BczJ4x5jak1bXSStet881Kf1ZJPdf4/9b10S7efzr+ZO80/3huq8t9klfnPbqcXyT/Wy1A4I35SWtczuWWP
gQO7OrfEVpXbOk7uxTza0jFMc2JXcIIX1XOuiQtxMs+awDGSkYhSNqvfMm+ot5Ua3gpbHW/Gj7upjJPyvsqyG6V6n+YXfT6D
LVaks7oxHDcqOGY1+47JEeo8GkKcMQ97wmheaW8Fke8+GEbKqtfQTs5XaW/e3DdcxyIQPBGmS7P2Hhs+eZrGMP+k6jzAPOFh
Ma3pqrzO5kZ9LExzh7a9Phw07Hzc1a3ZfwN3pn5+7tS3UyV30g/NeUjXpuHO8DnFHaviboNVrW31KWk46MX8IRwXTuLygHCQ
nfF4Pgz4I8fjwLsmUdmf7Od3ETkM3TwfbLvmvK+9M2DbwPdE6g8E5Z/ktCtgA6I+dXsS9t/3MV/ltpEvYoyR1qOeZOjAfhJz
PyzbZu88rGNi4i58zYiYF3Ojd7lHU3coNRe0pcM4BKGlBcfKD/vsywFcD6h2lW0t5zdxpOc592XXx8sS1dwl1IaAWTvcw82R
jjvvXtzry8TsxTQvZc0WtuybDuJKmeINx6zS8lFfpufVsjm7Xp+Wld8FtFx3d33jWqaczKtl4/O/ls+nZSxV9627PE3q7ltG
2/PoeI1V6Vj9VVT1vWD6mT3Hmru1ebyZHlZpy/Q1D5eYCzeWo65uMS/XzUw7SUJzj/pMUhmVz+4iloudQeocr9N3KxtTRM4w
YtOx4DWx3JeyXWVK24nDUwcO8R4I1JryjXjan5rHgRmvL3gX81b1/XuevdTw2JM8oPfKJV3nYBBM6dQmOsW2t24p3zvQ7m95
GfaAJBsAAA==
"""


func test_version_1() -> void:
	var zipped: PackedByteArray = Marshalls.base64_to_raw(VERSION_1.replace("\n", ""))
	check(world.restore(zipped.decompress(6948, FileAccess.COMPRESSION_GZIP)))
	equal([world.gravity, world.materials[1].friction, rats.speed], [Vector2(0, 500), 0.25, 33.0])
	equal([map.get_cell_source_id(Vector2i(5, 10)), world.get_cell_tag(Vector2i(3, 9))], [-1, 1])
	equal([hero.position, hero.velocity], [Vector2(289, 155), Vector2(3, 4)])
	equal([hero.is_on_floor(), trap.get_overlapping_bodies().has(hero)], [true, true])
	equal([coins.get_count(), shots.get_count(), rats.get_count()], [3, 2, 3])
	equal(Array(coins.get_ids()).map(coins.get_user_data), [1, 2, 3])
	equal(Array(rats.get_ids()).map(rats.get_user_data), [2, 3, 3])
	at(shots.get_velocity_of(shots.get_ids()[0]), Vector2(600, 0))
	var rat: int = rats.get_ids()[1]
	steps(60)
	near(rats.get_velocity_of(rat).length(), 33)
	check(rats.get_position_of(rat).x > 85, "it has kept its goal")
