{-# LANGUAGE CPP #-}
import Data.Array.Unboxed

depth :: Int -> Int
depth 0 = 0
depth n = (depth (n - 1) + 1) `mod` 1000003

ones :: Int -> Int
ones n = (listArray (0, n) (repeat 1) :: UArray Int Int) ! n

main :: IO ()
main = do
  task <- getLine
  case task of
    "deep" -> print (depth 1000000)
    "fill" -> print (ones 75000000)
    "huge" -> print (ones (2 ^ 45))
#if defined(ONLINE_JUDGE) && !defined(LOCAL)
    "mark" -> putStrLn "judge"
#elif defined(LOCAL) && !defined(ONLINE_JUDGE)
    "mark" -> putStrLn "local"
#endif
    _ -> error "thrown"
