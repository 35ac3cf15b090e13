"""Sentences to click."""

KINDS = {
    "news": "北京大学教授沈若兰在巴黎会见了联合国教科文组织的代表。",
    "chat": "哈哈我刚到成都😀\n王磊说他在春熙路等我们，你要不要来",
    "traditional": "她在臺北住了五年，後來搬到了香港。",
    "dates": "2024/3/5 14:30在杭州开会，下周三再去南京。",
}
FIRST = KINDS["news"]
SENTENCES = [
    "明天我想去深圳市",
    "琪斯美是日本的“东方project”系列弹幕游戏及其衍生作品的登场角色之一。",
]

# The default model's decoders part on each of these, and a test checks that they still do.
DIFFERING = [
    "我们在赵登禹路见面吧",
    "李明在邵逸夫医院上班",
    "清宁九年（1063年）建的塔在邵逸夫医院附近",
]
