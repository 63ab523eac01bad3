package server

import (
	"fmt"
	"net"
	"slices"
	"strings"
)

// LANAddresses lists the IPv4 addresses by which other machines may reach this one, the likeliest
// first. It only reads the machine's own interfaces.
func LANAddresses() ([]net.IP, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, fmt.Errorf("list the network interfaces: %w", err)
	}
	var found []lanAddress
	for _, each := range interfaces {
		addresses, err := each.Addrs()
		if err != nil || each.Flags&net.FlagUp == 0 {
			continue
		}
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok {
				found = append(found, lanAddress{each.Name, network.IP})
			}
		}
	}
	return likeliest(found), nil
}

type lanAddress struct {
	device string
	ip     net.IP
}

// virtual starts the names of interfaces for containers, virtual machines and tunnels.
var virtual = []string{"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "bridge", "tun", "utun", "wg", "tailscale", "cni", "podman"}

func likeliest(all []lanAddress) (ips []net.IP) {
	doubt := func(a lanAddress) int {
		switch {
		case slices.ContainsFunc(virtual, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(a.device), prefix) }):
			return 2
		case !a.ip.IsPrivate():
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b lanAddress) int { return doubt(a) - doubt(b) })
	for _, a := range all {
		if a.ip.To4() != nil && a.ip.IsGlobalUnicast() {
			ips = append(ips, a.ip)
		}
	}
	return ips
}
