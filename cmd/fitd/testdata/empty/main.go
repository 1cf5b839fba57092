// Empty is the yardstick for start-up time.
package main

func main() {}
