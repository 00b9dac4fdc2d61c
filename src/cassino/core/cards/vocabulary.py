"""The words that people use for cards and moves, by what they mean. `_` stands for a space."""

from enum import Enum, auto


class Kind(Enum):
    RANK = auto()  # or any other number
    PLURAL = auto()  # "fives"
    SUIT = auto()
    CARD = auto()
    COUNT = auto()  # "both", "all"
    MEASURE = auto()  # makes a count of the number before it, as in 两张
    PILE = auto()  # a build, as a thing on the table
    OWNER = auto()
    SEAT = auto()  # "@1"
    OPEN = auto()
    CLOSE = auto()
    COLON = auto()

    TRAIL = auto()
    CAPTURE = auto()
    TAKEN = auto()  # a capture in the passive
    PAIR = auto()  # a capture that names its cards in either order
    SWEEP = auto()
    BUILD = auto()
    RAISE = auto()  # a build that uses one on the table
    ADD = auto()  # a build, or a plus sign in a capture
    PLAY = auto()  # any move
    LAY = auto()  # a trail, unless more is said

    USE = auto()
    WITH = auto()
    BY = auto()
    FROM = auto()
    OBJECT = auto()  # 把
    ON = auto()
    TO = auto()
    INTO = auto()  # always before a value
    IN_HAND = auto()  # these two follow their cards
    ON_TABLE = auto()
    HAND = auto()  # and these two come first
    TABLE = auto()
    AND = auto()
    THE = auto()
    OF = auto()
    UPON = auto()  # 上, which closes "onto"
    FILLER = auto()


SUITS = {
    "S": "s spade spades ♠ ♤ 黑桃 黑 葵扇",
    "H": "h heart hearts ♥ ♡ ❤ 红桃 红心 紅桃 紅心 红",
    "D": "d diamond diamonds ♦ ♢ 方块 方片 方塊 方砖 方角 方 钻石 階磚",
    "C": "c club clubs ♣ ♧ 梅花 草花 梅",
}
# From one to sixteen, the highest value of a build.
NUMBERS = [
    "one a ace 一 尖 尖儿 幺",
    "two deuce 二 两 兩",
    "three trey 三",
    "four 四",
    "five 五",
    "six 六",
    "seven 七",
    "eight 八",
    "nine 九",
    "ten t x 十",
    "eleven j jack knave 十一 钩 勾 鉤 钩儿 丁 杰克",
    "twelve q queen 十二 圈 圈儿 皇后",
    "thirteen k king 十三 老k 国王",
    "fourteen 十四",
    "fifteen 十五",
    "sixteen 十六",
]
NICKNAMES = {
    "TD": "big_cassino big_casino great_cassino great_casino good_ten good_10 大卡西诺 大卡西諾 大卡",
    "2S": "little_cassino little_casino small_cassino small_casino good_two good_2 小卡西诺 小卡西諾 小卡",
}
EVERY = 0  # as a count
COUNTS = {
    2: "both both_of pair_of 一对 一對 对 俩",
    EVERY: "all all_of every everything the_lot the_table the_board whole_table 所有 全部 全",
}
OWNERS = {
    "own": "my my_own 我的 自己的 我自己的",
    "side": "our our_own 我们的 我方的 我方",
    "partner": "partner's partners partner 搭档的 搭档",
    "opponent": "opponent's opponents' opponents opponent 对手的 对方的 对手 对方",
    "other": "computer's his her their 他的 她的 电脑的",
}
WORDS = {
    Kind.MEASURE: "张 張 个 個 只",
    Kind.PILE: "pile",
    Kind.OPEN: "[ 【 〔 〖 { (",
    Kind.CLOSE: "] 】 〕 〗 } )",
    Kind.COLON: ":",
    Kind.TRAIL: "trail trails trailed trailing discard discards discarded discarding throw throws threw "
    "throwing dump dumps toss tosses 垫 垫牌 墊 墊牌 弃 弃牌 棄 扔 丢",
    Kind.CAPTURE: "take takes took taking capture captures captured capturing pick_up picks_up picked_up "
    "picking_up pick picks win wins won winning catch catches caught grab grabs collect collects steal "
    "steals stole get gets scoop scoops claim claims eat eats 吃 吃牌 收 拿走 拿下 拿掉 取 抓 捕获 钓 抢",
    Kind.TAKEN: "taken is_captured are_captured",
    Kind.PAIR: "pair pairs paired pairing match matches matched matching 配对 配",
    Kind.SWEEP: "sweep sweeps swept sweeping clear clears cleared clearing 清台 清桌 扫台 吃光 通吃",
    Kind.BUILD: "build builds built building make makes made making form forms forming call calls calling "
    "announce announces announcing declare declares declaring create creates 组合 組合 组合成 組合成 组合为 "
    "組合为 組合為 组合出 组成 組成 组 凑 凑成 凑出 搭 搭成 建 建成 建立 做 做成 合成 拼成 叠成 报",
    Kind.RAISE: "raise raises raised raising increase increases increased increasing extend extends extended "
    "extending augment augments augmenting bump bumps 扩展 擴展 扩 扩大 加大 增加 提高 提升 升 抬 抬高",
    Kind.ADD: "add adds added adding combine combines combined combining join joins joining merge merges "
    "merging stack stacks stacking duplicate duplicates duplicating 加 加上 加入 添 添加 并入 合并 叠",
    Kind.PLAY: "play plays played playing 出 打 打出 出牌",
    Kind.LAY: "lay lays laid laying put puts putting place places placed placing drop drops dropped 放 摆",
    Kind.USE: "use uses using 用 使用 以 拿",
    Kind.WITH: "with w/",
    Kind.BY: "by 被",
    Kind.FROM: "from out_of 从 由",
    Kind.OBJECT: "把 将 將",
    Kind.ON: "on onto upon on_to on_top_of -> → > 在 往 给 进",
    Kind.TO: "to 到 至",
    Kind.INTO: "into for = => equals totalling totaling worth value 成 为 為 变成 成为 等于",
    Kind.IN_HAND: "from_hand from_my_hand from_the_hand in_hand in_my_hand",
    Kind.ON_TABLE: "on_table on_the_table onto_the_table to_table to_the_table from_table from_the_table "
    "off_the_table on_the_board in_the_middle",
    Kind.HAND: "hand 手里 手中 手上 手牌",
    Kind.TABLE: "table table's loose 桌上 桌面 桌面上 台上 台面 台面上 牌阵 牌阵中 牌阵里 牌阵上 单牌",
    Kind.AND: "and plus also together_with along_with as_well_as , 、 ; + & 和 与 與 及 以及 跟 同 还有 连同",
    Kind.THE: "the an that this your 这 那 这个 那个",
    Kind.OF: "of 的",
    Kind.UPON: "上 上面 上去 里 中",
    Kind.FILLER: "i i'll i'm i'd we will am is are can may want_to would_like_to like let_me please then now "
    "just it them card cards up down away off in together single multiple double new by_itself alone "
    "我 要 想 请 了 掉 走 下 去 来 起来 一起 一下 牌 点 點 "
    "再 然后 并 并且 就 都 吧 吗 能 可以 能不能 多重 单一",
}
# These are also found with no space around them, as in "TDtakes4H6S".
UNSPACED = {"trail", "trails", "take", "takes", "capture", "captures", "build", "builds", "with"}
