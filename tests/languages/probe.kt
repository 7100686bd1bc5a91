fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun mark(name: String, word: String) = if (System.getProperty(name) == null) "" else word

fun main() {
    when (readLine()!!.trim()) {
        "deep" -> println(depth(1000000))
        "fill" -> println(List(600) { ByteArray(1 shl 20) { 1 } }.size)
        "huge" -> println(LongArray(1 shl 30).size)
        "mark" -> println(mark("ONLINE_JUDGE", "judge") + mark("LOCAL", "local"))
        else -> error("thrown")
    }
}
