fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.next().unwrap() + numbers.next().unwrap());
}
